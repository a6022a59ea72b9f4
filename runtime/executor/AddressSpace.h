// AddressSpace.h: the fixed ranges of abi/Layout.h, and the executor's own state within them.
#pragma once

#include "coppice/abi/Hooks.h"
#include "coppice/abi/Lanes.h"
#include "runtime/executor/Kernel.h"

#include <cstdint>

namespace coppice::executor {

using abi::kLanesStart;
using abi::kNullRegionEnd;
using abi::Label;
using abi::SiteId;

inline constexpr uint64_t kPageSize = 4096;
inline constexpr uint64_t kLanesEnd = 0x0800'0000'0000;
inline constexpr uint64_t kCellsStart = 0x2000'0000'0000;
inline constexpr uint64_t kPrivateStart = 0x6000'0000'0000;
inline constexpr uint64_t kSavedPagesStart = 0x6080'0000'0000;
inline constexpr uint64_t kChannelStart = 0x6100'0000'0000;
inline constexpr uint64_t kLibrariesStart = 0x7800'0000'0000;
inline constexpr uint64_t kLibrariesEnd = 0x8000'0000'0000;

constexpr uint64_t alignDown(uint64_t value, uint64_t unit) { return value & ~(unit - 1); }
constexpr uint64_t alignUp(uint64_t value, uint64_t unit) {
  return alignDown(value + unit - 1, unit);
}

extern "C" const char __executable_start[], _end[];

inline bool isInBinary(uint64_t address) {
  return address >= addressOf(__executable_start) && address < addressOf(_end);
}

constexpr bool isInLanes(uint64_t address) { return address >= kLanesStart && address < kLanesEnd; }
constexpr bool isInLibraries(uint64_t address) {
  return address >= kLibrariesStart && address < kLibrariesEnd;
}

/// The executor keeps nothing in ordinary variables, since a restore would rewind them.
enum class Owner : uint8_t {
  Path,
  Arena,
  Shadow,
  Lanes,
  Globals,
  Heap,
  Locals,
  Reach,
  Opaque,
  Inputs,
  Lookup,
  Pages,
  Snapshot,
  Signals,
  SystemCalls,
  SkipRules,
  SkippedCalls,
  Recovery,
  Overwrites,
  Analysis,
  Trace,
};

/// Starts as zeros; no constructor runs.
template <typename State> State &stateOwnedBy(Owner owner) {
  constexpr uint64_t kRoom = uint64_t{1} << 32;
  static_assert(sizeof(State) < kRoom - kPageSize);
  // The odd stride keeps the states' first lines in different cache sets.
  return *pointerTo<State>(kPrivateStart + static_cast<uint64_t>(owner) * (kRoom + 192));
}

/// A list in such a state. Its untouched part takes no memory.
template <typename T, uint32_t Capacity> struct List {
  bool full() const { return count == Capacity; }
  bool empty() const { return count == 0; }
  void push(const T &item) { items[count++] = item; }
  T pop() { return items[--count]; }
  T *begin() { return items; }
  T *end() { return items + count; }

  uint32_t count;
  T items[Capacity];
};

/// Maps the ranges, unless that was done already. False if the kernel refuses.
bool reserveAddressSpace();

/// Gives whole pages back to the kernel; they then read as zeros.
void discardPages(uint64_t start, uint64_t size);

bool isMapped(uint64_t start, uint64_t size);
bool isReadable(uint64_t address);

} // namespace coppice::executor
