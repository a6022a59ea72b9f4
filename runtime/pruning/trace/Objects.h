// Objects.h: the executor's objects and kinds of memory, as a replay has seen them so far.
#pragma once

#include "runtime/pruning/trace/Step.h"

#include <llvm/ADT/DenseMap.h>

#include <vector>

namespace coppice::pruning {

struct ObjectState {
  uint64_t start;
  uint32_t size; ///< Means nothing if it has a label.
  abi::Label sizeLabel;
  uint32_t capacity;
  uint32_t origin;
  StepId extent; ///< The latest Store to the high half of its extent; 0 for a global.
  bool alive;
};

struct AddressRange {
  uint64_t start, size;
};

class Objects {
public:
  /// The block or local in whose slot the address lies. The next change invalidates it.
  const ObjectState *inLanesAt(uint64_t address) const;
  /// That, or the global that holds the address or ends there.
  const ObjectState *at(uint64_t address) const;
  bool isReadOnly(uint64_t address, uint64_t size) const;

  /// Replaces what the object's slot held.
  void update(const ObjectState &object);
  /// Forgets the updates whose `extent` is `time` or later.
  void undo(StepId time);

  /// These come in the order of their addresses, and stay.
  void addGlobal(AddressRange range, uint32_t origin);
  void addReadOnly(AddressRange range);

  size_t memoryUsage() const;

private:
  struct Version {
    ObjectState object;
    uint32_t previous;
  };

  llvm::DenseMap<uint64_t, uint32_t> slots;
  std::vector<Version> versions{1}; ///< Version 0 is an empty slot.
  std::vector<ObjectState> globals;
  std::vector<AddressRange> readOnly;
};

} // namespace coppice::pruning
