// Wants.h: which parts of a path matter. Without slicing, every branch and every check does.
#pragma once

#include "runtime/pruning/flow/Relevance.h"
#include "runtime/pruning/trace/History.h"

namespace coppice::pruning {

class Wants {
public:
  /// `relevance` is null if nothing is to be sliced away.
  Wants(const History &history, const Flow &flow, Relevance *relevance)
      : flow(flow), history(history), relevance(relevance), used(flow.graph().instructionCount()) {}

  bool slices() const { return relevance; }

  /// Call after coverage has grown. A fact that is older than age() keeps too much.
  void refresh();
  uint32_t age() const { return currentAge; }

  bool controlsPoint(abi::InstructionId instruction) const {
    return !relevance || relevance->controlsPoint(instruction);
  }

  bool controlsBug(abi::InstructionId instruction) const {
    return relevance ? relevance->controlsBug(instruction) : !flow.isSafe(instruction);
  }

  /// Notes that a fact keeps the fork only for the sake of a wanted point.
  void noteUse(abi::InstructionId fork) { used.set(fork); }

  /// Whether nothing wanted can run from the instruction on, on any input.
  bool isQuiet(abi::InstructionId instruction, FrameId frame);

  /// The same for the sides that a Branch or a Switch did not take.
  bool areOtherSidesQuiet(const Step &fork);

  const Flow &flow;

private:
  enum class Known : uint8_t { Not, Quiet, Reaches };

  bool reachesAfterReturn(FrameId frame);

  const History &history;
  Relevance *relevance;
  llvm::BitVector used;
  std::vector<Known> afterReturn; ///< For each context.
  uint32_t currentAge = 0;
};

} // namespace coppice::pruning
