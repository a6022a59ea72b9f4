// Liveness.cpp: maps bytes to fields, and retires each field once the walk has passed its writers.
#include "runtime/pruning/facts/Liveness.h"

#include "coppice/abi/Analyses.h"

namespace coppice::pruning {

static Locations locationsOf(const History &history, const Flow &flow, Word word, ByteMask mask,
                             StepId time) {
  constexpr uint64_t kSpace = uint64_t{0xff} << 56;
  const auto only = [](LocationId location) { return Locations{location, location + 1}; };
  if (word == kInputsMade || word == kKernel)
    return only(abi::kInputsLocation);
  const uint64_t first = (word & ~kSpace) + std::countr_zero(mask);
  const auto object = history.objectAt(word & kSpace ? word & ~kSpace : first, time);
  if (!object)
    return only(abi::kUnknownLocation);
  if (word & kSpace)
    return only(flow.lifeOf(object->origin));
  const uint64_t size = std::bit_width(mask) - std::countr_zero(mask);
  return flow.fieldsOf(object->origin, first - object->start, size);
}

bool mayHoldSkippedWrite(const History &history, const Flow &flow, Word word, ByteMask mask,
                         StepId writer, StepId time) {
  if (history.skippedCalls().empty())
    return false;
  const auto [first, end] = locationsOf(history, flow, word, mask, time);
  abi::InstructionId asked = 0;
  for (const SkippedCall &skipped : llvm::reverse(history.skippedCalls())) {
    if (skipped.time <= writer)
      break;
    if (skipped.time <= time && std::exchange(asked, skipped.call) != skipped.call &&
        flow.writesWithin(skipped.call).find_first_in(first, end) >= 0)
      return true;
  }
  return false;
}

void Liveness::clear() {
  live.reset();
  deaths.clear();
  registers.clear();
}

void Liveness::add(LocationId location, StepId writer) {
  if (live.test(location) && since[location] <= writer)
    return;
  live.set(location);
  since[location] = writer;
  deaths.emplace_back(writer, location);
  std::ranges::push_heap(deaths);
}

void Liveness::addBytes(Word word, ByteMask mask, StepId writer, StepId time) {
  const auto [first, end] = locationsOf(history, flow, word, mask, time);
  for (LocationId location = first; location < end; ++location)
    add(location, writer);
}

bool Liveness::isWrittenBy(abi::InstructionId instruction, StepId time) {
  while (!deaths.empty() && deaths.front().first > time) {
    if (const auto [writer, location] = deaths.front(); since[location] == writer)
      live.reset(location);
    std::ranges::pop_heap(deaths);
    deaths.pop_back();
  }
  return !deaths.empty() && flow.writes(instruction).anyCommon(live);
}

/// A call's result is copied by the callee's return.
abi::InstructionId Liveness::definerOf(StepId definition) const {
  StepId next = definition + 1;
  while (next < history.now() && history[next].kind != StepKind::Enter &&
         !(history[next].flags & kFirst))
    ++next;
  if (next < history.now() && history[next].kind == StepKind::Enter && history[next].a == 0 &&
      history[next].instruction == history[definition].instruction)
    return history.frame(history[next].slot).call;
  return history[definition].instruction;
}

bool Liveness::isDefinedIn(const Step &fork, StepId time) {
  llvm::erase_if(registers, [&](StepId definition) { return definition > time; });
  const uint32_t depth = history.frame(fork.slot).depth;
  return llvm::any_of(registers, [&](StepId definition) {
    return History::depthOf(history[definition].slot) == depth &&
           flow.regionHolds(fork.instruction, definerOf(definition));
  });
}

} // namespace coppice::pruning
