#include "runtime/executor/Heap.h"

#include "runtime/executor/Shadow.h"
#include "runtime/executor/Snapshot.h"
#include "runtime/executor/Trace.h"

#include <algorithm>
#include <cstring>

namespace coppice::executor::heap {
namespace {

/// A freed slot is used again only after this much more was freed in its lane.
constexpr uint64_t kQuarantine = uint64_t{16} << 20;

/// Filling this much fresh memory takes about as long as one turn of a loop.
constexpr uint64_t kBytesPerFuel = 16;

struct HeapState {
  uint64_t liveBytes;
  uint64_t savedBytes;
};

HeapState &state() { return stateOwnedBy<HeapState>(Owner::Heap); }

/// Even an empty block takes a slot.
uint64_t costOf(uint64_t capacity) { return capacity + 128; }

uint64_t takeSlot(Lane &lane) {
  if (lane.freeBytes < kQuarantine + lane.slotSize)
    return pushSlot(lane);
  const uint64_t slot = lane.base + lane.freeHead;
  lane.freeHead = pointerTo<Record>(slot)->nextFree;
  lane.freeBytes -= lane.slotSize;
  return slot;
}

} // namespace

void charge(uint64_t bytes, SiteId site) {
  state().liveBytes += bytes;
  // The loader allocates before there is a path.
  if (!path().running)
    return;
  if (state().liveBytes > request().memoryLimit)
    endPath(abi::Ending::OutOfMemory, site);
  // As for the stack: no fact may speak for a path that is near the limit.
  if (state().liveBytes > request().memoryLimit / 2 && hasTakenInput())
    trace::abandon();
  abi::__coppice_fuel[0] -= static_cast<int64_t>(bytes / kBytesPerFuel);
  if (abi::__coppice_fuel[0] < 0)
    endPath(abi::Ending::OutOfFuel, site);
}

void refund(uint64_t bytes) { state().liveBytes -= std::min(bytes, state().liveBytes); }

Object allocate(const Extent &extent, uint64_t alignment, uint8_t contents, uint32_t lane,
                SiteId site) {
  Lane *home = laneFor(Object::Block, extent.most, alignment, lane);
  if (!home)
    endPath(abi::Ending::OutOfMemory, site);
  charge(costOf(extent.most), site);
  const uint64_t slot = takeSlot(*home);
  if (slot == 0)
    endPath(abi::Ending::OutOfMemory, site);
  const uint64_t start = occupy(*home, slot, extent, alignment, site);
  std::memset(pointerTo(start), contents, extent.most);
  return {Object::Block, slot, slot + home->slotSize - 1, start, pointerTo<Record>(slot)};
}

Object blockAt(uint64_t address, SiteId site) {
  const Object block = objectAt(address);
  if (block.kind != Object::Block || block.start != address)
    faultPath(abi::Fault::InvalidFree, site);
  if (!block.isLive())
    faultPath(abi::Fault::DoubleFree, site);
  return block;
}

void free(const Object &block) {
  trace::record(abi::Traced::Death, 0, block.start);
  block.record->life = Life::Freed;
  poison(block.start, *block.record);
  refund(costOf(block.record->capacity));

  Lane &lane = laneOf(block.low);
  const auto offset = static_cast<uint32_t>(block.low - lane.base);
  (lane.freeBytes == 0 ? lane.freeHead : pointerTo<Record>(lane.base + lane.freeTail)->nextFree) =
      offset;
  lane.freeTail = offset;
  lane.freeBytes += lane.slotSize;
}

void shrink(const Object &block, uint64_t size, Label sizeLabel) {
  Record &record = *block.record;
  const Range range = sizeLabel != 0 ? rangeOf(sizeLabel) : Range::single(size);
  const uint64_t capacity = std::min<uint64_t>(range.most(), record.capacity);
  std::memset(shadow::statesOf(block.start + capacity), shadow::kPoisoned,
              record.capacity - capacity);
  refund(record.capacity - capacity);
  record.size = size;
  record.sizeLabel = sizeLabel;
  record.capacity = capacity;
  record.proven = std::min<uint64_t>(range.least(), record.proven);
  for (uint64_t offset = record.proven; offset < capacity; ++offset)
    *shadow::statesOf(block.start + offset) |= shadow::kGuarded;
  trace::birth(block.start, record);
}

void save() { state().savedBytes = state().liveBytes; }
void reset() { state().liveBytes = state().savedBytes; }

} // namespace coppice::executor::heap
