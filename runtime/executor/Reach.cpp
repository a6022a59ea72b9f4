#include "runtime/executor/Reach.h"

#include "runtime/executor/Decide.h"
#include "runtime/executor/Shadow.h"
#include "runtime/executor/Snapshot.h"

namespace coppice::executor::reach {
namespace {

struct ReachState {
  uint32_t search;
  uint32_t scanned;
  bool left;
  SiteId enumeratingAt;
  List<uint64_t, 8> stackPointers;
  /// More than the objects that the lanes' smallest slots and the memory limit allow in practice.
  List<uint64_t, 1 << 28> found;
};

ReachState &state() { return stateOwnedBy<ReachState>(Owner::Reach); }

void visit(uint64_t pointer) {
  // Spares the search of the globals for most small numbers.
  if (!isInBinary(pointer) && !isInLanes(pointer)) {
    state().left |= isInLibraries(pointer);
    if (isOnStack(pointer) && !state().stackPointers.full())
      state().stackPointers.push(pointer);
    return;
  }
  const Object object = objectAt(pointer);
  state().left |= object.kind == Object::Unknown;
  if (!object.isLive() || !object.reaches(pointer) || wasFound(*object.record) ||
      state().found.full())
    return;
  object.record->visitedIn = state().search;
  state().found.push(object.start);
}

void visitWords(uint64_t start, uint64_t size) {
  const bool enumerates = state().enumeratingAt != 0;
  for (uint64_t word = alignUp(start, 8); word + 8 <= start + size; word += 8) {
    const Label label = enumerates ? shadow::read(word, 8) : 0;
    if (label != 0 && nodeOf(label).op == Op::Ite && rangeOf(label).most() >= kLanesStart)
      enumerate(label, valueOf(label), state().enumeratingAt);
    if (const uint64_t value = *pointerTo<uint64_t>(word); value >= kNullRegionEnd)
      visit(value);
  }
}

void drain() {
  while (state().scanned < state().found.count) {
    const Object object = objectAt(state().found.items[state().scanned++]);
    visitWords(object.start, object.record->size);
  }
}

} // namespace

void begin() {
  ++state().search;
  state().scanned = state().found.count = 0;
  state().left = false;
  state().enumeratingAt = 0;
  state().stackPointers.count = 0;
}

void enumerateChoices(SiteId site) { state().enumeratingAt = site; }

void followVariadicArguments() {
  constexpr uint64_t kArgumentArea = 256;
  const auto areas = state().stackPointers;
  for (uint32_t i = 0; i < areas.count; ++i)
    if (isOnStack(areas.items[i] + kArgumentArea))
      followWordsIn(areas.items[i], kArgumentArea);
}

void exclude(uint64_t pointer) {
  if (Record *record = objectAt(pointer).record)
    record->visitedIn = state().search;
}

void follow(uint64_t pointer) {
  visit(pointer);
  drain();
}

void followWordsIn(uint64_t start, uint64_t size) {
  visitWords(start, size);
  drain();
}

std::span<const uint64_t> found() { return {state().found.begin(), state().found.end()}; }

bool wasFound(const Record &record) { return record.visitedIn == state().search; }

bool leftKnownMemory() { return state().left; }

} // namespace coppice::executor::reach
