// Liveness.h: what a slice reads later but has not yet seen written, in the analyses' terms.
// Code that this path did not run can matter only by writing one of these: a potential dependence.
#pragma once

#include "runtime/pruning/facts/Fact.h"
#include "runtime/pruning/flow/Flow.h"
#include "runtime/pruning/trace/History.h"

namespace coppice::pruning {

/// Whether a skipped call between `writer` and `time` may have written the bytes. The history then
/// cannot tell what they hold.
bool mayHoldSkippedWrite(const History &history, const Flow &flow, Word word, ByteMask mask,
                         StepId writer, StepId time);

/// The times of its questions must never increase.
class Liveness {
public:
  Liveness(const History &history, const Flow &flow)
      : history(history), flow(flow), live(flow.locationCount()), since(flow.locationCount()) {}

  void clear();

  /// The bytes are read at `time`, and `writer` wrote them.
  void addBytes(Word word, ByteMask mask, StepId writer, StepId time);
  void addRegister(StepId definition) { registers.push_back(definition); }

  /// Whether the instruction, or for a fork its region, may write what is live at `time`.
  bool isWrittenBy(abi::InstructionId instruction, StepId time);

  /// Whether the fork's region may define a live register again, as a loop does.
  bool isDefinedIn(const Step &fork, StepId time);

private:
  void add(LocationId location, StepId writer);
  abi::InstructionId definerOf(StepId definition) const;

  const History &history;
  const Flow &flow;
  llvm::BitVector live;
  std::vector<StepId> since; ///< For each live location, the earliest of its writers.
  std::vector<std::pair<StepId, LocationId>> deaths; ///< A heap of those pairs, some outdated.
  std::vector<StepId> registers;
};

} // namespace coppice::pruning
