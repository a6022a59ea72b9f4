// Wants.cpp: joins the static answers with the call stack of the replayed path.
#include "runtime/pruning/facts/Wants.h"

namespace coppice::pruning {

void Wants::refresh() {
  if (!relevance)
    return;
  const auto retired = relevance->update();
  if (llvm::any_of(retired, [&](abi::InstructionId fork) { return used.test(fork); })) {
    ++currentAge;
    used.reset();
  }
  afterReturn.clear();
}

bool Wants::reachesAfterReturn(FrameId frame) {
  const auto entry = [&](FrameId id) -> Known & {
    const uint32_t context = history.frame(id).context;
    if (context >= afterReturn.size())
      afterReturn.resize(context + 1);
    return afterReturn[context];
  };
  llvm::SmallVector<FrameId> unknown;
  for (; frame != 0 && entry(frame) == Known::Not; frame = history.frame(frame).parent)
    unknown.push_back(frame);
  bool reaches = frame != 0 && entry(frame) == Known::Reaches;
  for (const FrameId id : llvm::reverse(unknown)) {
    reaches = relevance->reachesAfter(history.frame(id).call, reaches);
    entry(id) = reaches ? Known::Reaches : Known::Quiet;
  }
  return reaches;
}

bool Wants::isQuiet(abi::InstructionId instruction, FrameId frame) {
  return relevance && !relevance->reachesFrom(instruction, reachesAfterReturn(frame));
}

bool Wants::areOtherSidesQuiet(const Step &fork) {
  return relevance && fork.kind != StepKind::Jump &&
         !relevance->reachesByOtherSides(fork.instruction, fork.value,
                                         reachesAfterReturn(fork.slot));
}

} // namespace coppice::pruning
