// Flow.h: what a fork decides, whatever is wanted: where its sides join, and what they may write.
//
// A *fork* is a conditional branch, a switch, an indirect jump or an indirect call. Its *region* is
// every block that can run between it and its join (Joins.h), with all that those blocks call. For
// an indirect call the region is all possible callees.
#pragma once

#include "runtime/pruning/flow/Joins.h"

#include <llvm/ADT/BitVector.h>

#include <unordered_set>

namespace coppice::pruning {

/// As in abi/Analyses.h. Memory outside all objects (the C library's, errno, variadic areas) is
/// abi::kUnknownLocation, and the inputs made so far are abi::kInputsLocation.
using LocationId = uint32_t;
using abi::Locations;

class Flow {
public:
  static constexpr uint32_t kNoJoin = Join::kNone;

  /// `allocationsFail` says whether the run lets them, which makes each one take input.
  Flow(Graph graph, bool allocationsFail);

  const Graph &graph() const { return code; }

  /// At least 1, but 0 for block 0, the function's exit. If a frame that has passed fork F enters a
  /// block, or returns, at a depth of at most joinDepth(F), it has entered F's join by then. Only
  /// an exception or a longjmp that leaves the region breaks this, and then F controls all targets.
  uint32_t depthOf(abi::BlockId block) const { return joins[block].depth; }
  /// kNoJoin if there is none. Not for indirect calls.
  uint32_t joinDepth(abi::InstructionId fork) const;
  bool isCall(abi::InstructionId instruction) const { return code.has(instruction, Trait::Call); }

  /// Whether that instruction of the fork's own function lies in the fork's region.
  bool regionHolds(abi::InstructionId fork, abi::InstructionId instruction) const;
  /// The blocks of the fork's own function that do, in order.
  llvm::ArrayRef<abi::BlockId> regionOf(abi::InstructionId fork) const;

  /// For a fork, what its region may write or free on a way to the join. For a direct call of an
  /// instrumented function, nothing. For any other instruction, what it may write or free, with its
  /// callbacks. It has locationCount() bits, and equal sets are the same object.
  const llvm::BitVector &writes(abi::InstructionId instruction) const;
  /// The same, but for a direct call, all that the callee may write or free before it returns.
  const llvm::BitVector &writesWithin(abi::InstructionId instruction) const;

  uint32_t locationCount() const { return code.tables()[abi::FlowTable::Offsets].size(); }
  /// An origin comes from the executor, so one that does not exist gets all locations.
  Locations fieldsOf(uint32_t origin, uint64_t offset, uint64_t size) const;
  LocationId lifeOf(uint32_t origin) const;

  /// Whether the instruction itself can never fault.
  bool isSafe(abi::InstructionId instruction) const {
    return !code.has(instruction, Trait::Faults);
  }

  /// False if the analyses say that it never runs. If it does, every answer assumes the worst.
  bool isAnalysed(abi::InstructionId instruction) const {
    return !code.instancesOf(code.functionOf(instruction)).empty();
  }

private:
  struct HashBits {
    size_t operator()(const llvm::BitVector &bits) const {
      return llvm::DenseMapInfo<llvm::BitVector>::getHashValue(bits);
    }
  };

  abi::BlockId joinOf(abi::InstructionId fork) const;
  llvm::BitVector findWrites(abi::InstructionId instruction) const;
  bool matters(InstanceId id) const;

  Graph code;
  bool allocationsFail;
  std::vector<Join> joins;
  llvm::BitVector leaving; ///< The blocks from which control can get out of their function.

  // Filled on demand.
  mutable std::vector<std::optional<std::vector<abi::BlockId>>> regions;
  mutable std::vector<const llvm::BitVector *> written;
  mutable std::unordered_set<llvm::BitVector, HashBits> distinctSets;
  const llvm::BitVector *nothing = &*distinctSets.emplace(locationCount()).first;
};

} // namespace coppice::pruning
