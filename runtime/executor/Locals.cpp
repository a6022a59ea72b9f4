#include "runtime/executor/Locals.h"

#include "runtime/executor/Build.h"
#include "runtime/executor/Decide.h"
#include "runtime/executor/Lanes.h"
#include "runtime/executor/Shadow.h"
#include "runtime/executor/SkippedCalls.h"
#include "runtime/executor/Snapshot.h"
#include "runtime/executor/Trace.h"

#include <algorithm>
#include <cstring>

namespace coppice::executor::locals {

using abi::__coppice_depth;

namespace {

/// The usual limit, at which the twin overflows too.
constexpr uint64_t kStackSize = 8 << 20;
constexpr uint64_t kEntryCost = 16;

struct LocalsState {
  Entry entries[kStackSize / kEntryCost];
  List<Entry, kStackSize / kEntryCost> saved;
};

LocalsState &state() { return stateOwnedBy<LocalsState>(Owner::Locals); }

uint64_t bytesInUse() {
  const uint32_t depth = __coppice_depth[0];
  return depth == 0 ? 0 : state().entries[depth - 1].stackBytes;
}

/// A size that only just overflows here may fit on a real stack, so larger ones are a side too.
void requireRoom(Label size, SiteId site) {
  const uint64_t room = kStackSize - std::min(kStackSize, bytesInUse() + kEntryCost);
  if (decide(abi::EventKind::Check, build::atMost(size, constant(room, 64)), site))
    return;
  branchOn(build::atMost(size, constant(kStackSize + (1 << 20), 64)), site);
  faultPath(abi::Fault::Crash, site);
}

uint32_t grownBy(uint64_t size, SiteId site) {
  const uint64_t below = bytesInUse();
  if (size > kStackSize || below + size + kEntryCost > kStackSize)
    faultPath(abi::Fault::Crash, site);
  // No fact knows how much of the stack is in use, so none may speak for a path that uses much.
  if (below + size > kStackSize / 2 && hasTakenInput())
    trace::abandon();
  return below + size + kEntryCost;
}

void pushArgument(uint64_t address, uint32_t size) {
  const Entry entry{address, size, grownBy(0, 0)};
  state().entries[__coppice_depth[0]++] = entry;
}

void pop() {
  const Entry &entry = state().entries[--__coppice_depth[0]];
  if (entry.argumentSize != 0)
    return shadow::clear(entry.address, entry.argumentSize);
  trace::record(abi::Traced::Death, 0, startInSlot(entry.address));
  poison(startInSlot(entry.address), *pointerTo<Record>(entry.address));
  laneOf(entry.address).top = entry.address;
}

constexpr uint64_t kRegisterAreaSize = 6 * 8 + 8 * 16;

/// System V's va_list.
struct ArgumentList {
  uint32_t integerOffset;
  uint32_t floatOffset;
  uint64_t stackArea;
  uint64_t registerArea;
};

} // namespace

std::span<Entry> entries() { return {state().entries, __coppice_depth[0]}; }

void save() {
  for (const Entry &entry : entries())
    state().saved.push(entry);
}

void reset() { std::ranges::copy(state().saved, state().entries); }

} // namespace coppice::executor::locals

namespace coppice::abi {

using namespace executor;

uint32_t __coppice_depth[1];

void *__coppice_local(uint64_t size, Label sizeLabel, uint32_t alignment, uint32_t lane,
                      SiteId site) {
  if (live(sizeLabel))
    locals::requireRoom(sizeLabel, site);
  const Extent extent = sizeLabel == 0 ? Extent::exactly(size) : extentOf(size, sizeLabel, site);
  const uint32_t stackBytes = locals::grownBy(extent.least, site);
  Lane *home = laneFor(Object::Local, extent.most, alignment, lane);
  const uint64_t slot = home ? pushSlot(*home) : 0;
  if (slot == 0)
    faultPath(Fault::Crash, site);
  locals::state().entries[__coppice_depth[0]++] = {slot, 0, stackBytes};
  const uint64_t start = occupy(*home, slot, extent, alignment, site);
  pointerTo<Record>(slot)->origin = __coppice_origin[0];
  trace::birth(start, *pointerTo<Record>(slot));
  return pointerTo(start);
}

void __coppice_scope(void *local, uint32_t alive) {
  const Object object = objectAt(addressOf(local));
  if (object.kind != Object::Local || object.isLive() == (alive != 0))
    return;
  object.record->life = alive ? Life::Live : Life::OutOfScope;
  alive ? unpoison(object.start, *object.record) : poison(object.start, *object.record);
}

void __coppice_release(uint32_t depth) {
  if (skipped::inside())
    skipped::noteStackLevel(addressOf(__builtin_frame_address(0)));
  while (__coppice_depth[0] > depth)
    locals::pop();
  trace::record(Traced::Done);
}

void __coppice_variadic(void *list, uint32_t tracked) {
  if (!tracked)
    return;
  const auto &areas = *static_cast<const locals::ArgumentList *>(list);
  trace::record(Traced::Clobber, locals::kRegisterAreaSize, areas.registerArea);
  for (const VariadicSlot *slot = __coppice_slots[0]; slot->area != VariadicSlot::End; ++slot) {
    const uint64_t address =
        (slot->area == VariadicSlot::Registers ? areas.registerArea : areas.stackArea) +
        slot->offset;
    trace::record(Traced::Spill, slot->size, address, slot->index,
                  slot->area == VariadicSlot::StackCopy);
    if (slot->area == VariadicSlot::StackCopy) {
      if (slot->size == 0)
        continue;
      locals::pushArgument(address, slot->size);
      shadow::move(address, addressOf(__coppice_sources[slot->index]), slot->size);
    } else if (const Label label = live(__coppice_arguments[slot->index])) {
      locals::pushArgument(address, slot->size);
      shadow::writeWide(address, slot->size, label);
    }
  }
  trace::record(Traced::Done);
}

} // namespace coppice::abi
