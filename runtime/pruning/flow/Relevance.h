// Relevance.h: which forks and which places can still lead to something wanted.
// Each answer errs towards true. A point that is no longer wanted must never be wanted again.
#pragma once

#include "runtime/pruning/flow/Flow.h"

#include <functional>

namespace coppice::pruning {

/// The bugs that are wanted. The last three count only with the first. What the engine cannot model
/// is always wanted, and counts as a bug here.
struct Wanted {
  bool keepsBugs = false;   ///< Every instruction that is not safe.
  bool hangs = false;       ///< Loops and recursion.
  bool leaks = false;       ///< Allocations, and the search for leaks at exit.
  bool outOfMemory = false; ///< Allocations.
};

class Relevance {
public:
  Relevance(const Flow &flow, Wanted wanted, std::function<bool(uint32_t point)> wants);

  /// Call it after coverage grew; until then the answers stay as they were. Returns the
  /// instructions for which controlsPoint has answered true, and now answers false.
  std::span<const abi::InstructionId> update();

  /// For a fork: one of its sides is a wanted point, or its region holds one, perhaps in an exit
  /// handler, or an exception or a longjmp can leave the region while any point is wanted.
  /// For an opaque call: the same about its callbacks.
  bool controlsPoint(abi::InstructionId instruction) const { return controls(points, instruction); }
  /// Likewise for bugs, and true if the instruction can be a wanted bug itself.
  bool controlsBug(abi::InstructionId instruction) const { return controls(bugs, instruction); }

  /// Whether anything wanted can run from this instruction on, itself included, before or after its
  /// function is left. `afterReturn` is what reachesAfter says of the call that made this frame.
  bool reachesFrom(abi::InstructionId instruction, bool afterReturn) const;
  /// The same for what follows the return or the unwinding of a call. For an opaque call that
  /// includes further callbacks. Call 0 is the C library's, below the bottom frame.
  bool reachesAfter(abi::InstructionId call, bool afterReturn) const;
  /// The same for the sides of a branch or a switch other than `side`, with their own points.
  bool reachesByOtherSides(abi::InstructionId fork, uint32_t side, bool afterReturn) const;

private:
  /// The wanted points, or the wanted bugs.
  struct Targets {
    llvm::BitVector instructions; ///< Those that are one, or set one.
    llvm::BitVector instances;    ///< Those that can run one.
    bool any = false;
    /// For each instruction: kNotAsked, kNothing, or the instruction that makes it control one.
    mutable std::vector<abi::InstructionId> reasons;
  };

  /// What can happen from an instruction on, as bits.
  enum Outlook : uint8_t { kMeetsTarget = 1, kLeaves = 2 };

  static constexpr abi::InstructionId kNotAsked = UINT32_MAX, kNothing = 0;

  /// Whether an instruction lost its last wanted point.
  bool retirePoints();
  void findInstances(Targets &targets) const;
  bool callsTarget(const Targets &targets, abi::InstructionId call) const;
  bool isReason(const Targets &targets, abi::InstructionId fork, abi::InstructionId member) const;
  abi::InstructionId findReason(const Targets &targets, abi::InstructionId instruction) const;
  bool controls(const Targets &targets, abi::InstructionId instruction) const;

  void survey(uint32_t function) const;
  uint8_t outlookAfter(abi::InstructionId instruction) const;
  bool reaches(abi::InstructionId from, uint8_t outlook, bool afterReturn) const;

  const Flow &flow;
  const Graph &graph;
  std::function<bool(uint32_t)> wants;
  llvm::BitVector wantedPoints;
  Targets points, bugs;
  /// Those for which controlsPoint is known to be true, and those that the last update took out.
  mutable std::vector<abi::InstructionId> controlling, retired;

  /// For each instruction of the functions that were surveyed since the last update.
  mutable std::vector<uint8_t> outlooks;
  mutable llvm::BitVector surveyed;
};

} // namespace coppice::pruning
