// Position.h: moves the replay to the checkpoint of a decision, forwards or backwards.
#pragma once

#include "runtime/pruning/trace/Replay.h"

#include <functional>

namespace coppice::pruning {

class Position {
public:
  /// `moved` is told, after each move, the first step that may be new.
  Position(Replay &replay, std::function<void(StepId)> moved)
      : replay(replay), moved(std::move(moved)) {}

  /// The first decision whose trace a path needs, if it shares so many with the replayed one.
  uint32_t resumeFrom(uint32_t shared) const;

  /// Takes up a path that shares so many decisions, or with nothing, not even their labels.
  bool follow(const Trace &trace, std::optional<uint32_t> shared);

  /// Must be called before another path runs, since that overwrites the trace.
  void dropTrace() { trace.reset(); }

  /// The checkpoint whose instruction makes the decision, if the replay has got so far.
  const Checkpoint *checkpointOf(uint32_t ordinal) const;

  /// False if the trace does not lead there.
  bool goTo(uint32_t ordinal);

  /// Passes all checkpoints, up to a pause or the end.
  Replay::Stop goOn(Replay::Pauses pauses);
  void goBackTo(const Checkpoint &pause);

  /// Valid after goTo.
  const Checkpoint &checkpoint() const { return replay.checkpoints().back(); }

  uint64_t takeWork();

private:
  size_t countUpTo(uint32_t ordinal) const;
  Replay::Stop advance(Replay::Pauses pauses = {});
  void rewind(size_t checkpoint);

  Replay &replay;
  std::function<void(StepId)> moved;
  std::optional<Trace> trace;
  uint32_t located = 0; ///< The checkpoints of this many decisions are known.
  bool isFollowing = false;
  uint64_t steps = 0;
};

} // namespace coppice::pruning
