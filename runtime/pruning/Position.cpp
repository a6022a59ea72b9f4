// Position.cpp: one instruction can make several decisions, which shows only once it has run.
#include "runtime/pruning/Position.h"

#include <algorithm>

namespace coppice::pruning {

size_t Position::countUpTo(uint32_t ordinal) const {
  const auto checkpoints = replay.checkpoints();
  return std::ranges::upper_bound(checkpoints, ordinal, {}, &Checkpoint::firstDecision) -
         checkpoints.begin();
}

uint32_t Position::resumeFrom(uint32_t shared) const {
  const size_t count = countUpTo(shared);
  return count == 0 ? 0 : replay.checkpoints()[count - 1].firstDecision;
}

const Checkpoint *Position::checkpointOf(uint32_t ordinal) const {
  const size_t count = ordinal < located ? countUpTo(ordinal) : 0;
  return count == 0 ? nullptr : &replay.checkpoints()[count - 1];
}

bool Position::follow(const Trace &next, std::optional<uint32_t> shared) {
  const size_t count = shared ? countUpTo(*shared) : 0;
  count == 0 ? replay.rewindAll() : replay.rewind(count - 1);
  located = count == 0 ? 0 : checkpoint().firstDecision + 1;
  isFollowing = replay.follow(next);
  trace = isFollowing ? std::optional(next) : std::nullopt;
  moved(replay.history().now());
  return isFollowing;
}

void Position::rewind(size_t index) {
  if (index + 1 < replay.checkpoints().size())
    located = replay.checkpoints()[index + 1].firstDecision;
  replay.rewind(index);
  isFollowing = false;
  moved(replay.history().now());
}

Replay::Stop Position::advance(Replay::Pauses pauses) {
  if (!trace || !(isFollowing || (isFollowing = replay.follow(*trace))))
    return Replay::Stop::Broken;
  const StepId before = replay.history().now();
  const Replay::Stop stop = replay.advance(pauses);
  steps += replay.history().now() - before;
  if (stop == Replay::Stop::Broken) {
    trace.reset();
    return stop;
  }
  if (stop == Replay::Stop::Checkpoint)
    located = std::max(located, checkpoint().firstDecision + 1);
  else if (stop == Replay::Stop::End)
    located = trace->decisions;
  moved(before);
  return stop;
}

bool Position::goTo(uint32_t ordinal) {
  while (ordinal >= located)
    if (advance() != Replay::Stop::Checkpoint && ordinal >= located)
      return false;
  const size_t count = countUpTo(ordinal);
  if (count != 0 && replay.checkpoints()[count - 1].time != replay.history().now())
    rewind(count - 1);
  return count != 0;
}

Replay::Stop Position::goOn(Replay::Pauses pauses) {
  Replay::Stop stop{};
  while ((stop = advance(pauses)) == Replay::Stop::Checkpoint)
    continue;
  return stop;
}

void Position::goBackTo(const Checkpoint &pause) {
  replay.rewindToPause(pause.time);
  located = std::min(located, pause.firstDecision);
  isFollowing = false;
  moved(pause.time);
}

uint64_t Position::takeWork() {
  constexpr uint64_t kStepsPerWork = 40;
  return std::exchange(steps, 0) / kStepsPerWork;
}

} // namespace coppice::pruning
