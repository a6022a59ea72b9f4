// Writes.h: which step last wrote each byte, as of any time.
//
// A cell of level n has eight parts of 8^n bytes each, and a write marks the largest parts that it
// covers. So a write of any size changes at most two cells of each level.
#pragma once

#include "runtime/pruning/trace/Step.h"

#include <llvm/ADT/DenseMap.h>

#include <array>
#include <vector>

namespace coppice::pruning {

class Writes {
public:
  using Writers = std::array<StepId, 8>;

  /// Steps come in order, and the bytes lie below 2^60.
  void add(StepId step, uint64_t address, uint64_t size);
  /// For each byte of the aligned word, the latest step before `time` that wrote it, or 0.
  Writers before(uint64_t word, StepId time) const;
  /// Forgets the steps from `time` on.
  void undo(StepId time);

  size_t size() const { return versions.size(); }
  size_t memoryUsage() const;

private:
  /// One state of a cell. The skips make a search among n of them take log n hops.
  struct Version {
    Writers parts;
    StepId step;
    uint32_t cell;
    uint32_t previous, skip, depth;
  };

  void mark(StepId step, unsigned level, uint64_t firstPart, uint64_t endPart);
  const Writers &partsOf(unsigned level, uint64_t address, StepId time) const;

  llvm::DenseMap<uint64_t, uint32_t> cells;
  std::vector<uint32_t> latest;     ///< For each cell.
  std::vector<Version> versions{1}; ///< Version 0 has no writers.
  uint32_t levelsUsed = 0;
};

} // namespace coppice::pruning
