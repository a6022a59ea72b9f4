// Writes.cpp: cuts a write into parts of cells, and joins the levels again for a word.
#include "runtime/pruning/trace/Writes.h"

#include <algorithm>
#include <bit>

namespace coppice::pruning {
namespace {

constexpr unsigned kPartBits = 3;
constexpr uint64_t kParts = 1 << kPartBits;

/// The cells of level n are numbered below 2^(57 - 3n), so the bit above that tells the level.
uint64_t keyOf(unsigned level, uint64_t part) {
  return uint64_t{1} << (57 - kPartBits * level) | part / kParts;
}

/// Each level belongs to the zones that are as large as the cells of the next of these.
constexpr std::array<unsigned, 5> kTopLevels{1, 3, 8, 14, 19};

} // namespace

size_t Writes::zoneOf(uint64_t address, unsigned topLevel) {
  constexpr uint64_t kOdd = 0x9e3779b97f4a7c15;
  return keyOf(topLevel, address >> kPartBits * topLevel) * kOdd >> (64 - kZoneHashBits);
}

void Writes::mark(StepId step, unsigned level, uint64_t firstPart, uint64_t endPart) {
  if (level != 0)
    levelsInZones[zoneOf(firstPart << kPartBits * level,
                         *std::ranges::lower_bound(kTopLevels, level))] |= 1U << level;
  Writers &parts = cells.change(keyOf(level, firstPart), step);
  for (uint64_t part = firstPart; part < endPart; ++part)
    parts[part % kParts] = step;
}

void Writes::add(StepId step, uint64_t address, uint64_t size) {
  uint64_t first = address;
  uint64_t end = address + size;
  for (unsigned level = 0; first < end; ++level, first /= kParts, end /= kParts) {
    if (first / kParts == (end - 1) / kParts)
      return mark(step, level, first, end);
    if (const uint64_t missing = -first % kParts) {
      mark(step, level, first, first + missing);
      first += missing;
    }
    if (end % kParts != 0)
      mark(step, level, end - end % kParts, end);
  }
}

Writes::Writers Writes::before(uint64_t word, StepId time) const {
  uint32_t levels = 0;
#pragma unroll
  for (const unsigned topLevel : kTopLevels)
    levels |= levelsInZones[zoneOf(word, topLevel)];
  StepId whole = 0;
  for (; levels != 0; levels &= levels - 1) {
    const unsigned level = std::countr_zero(levels);
    const uint64_t part = word >> kPartBits * level;
    whole = std::max(whole, cells.before(keyOf(level, part), time)[part % kParts]);
  }
  Writers writers = cells.before(keyOf(0, word), time);
  for (StepId &writer : writers)
    writer = std::max(writer, whole);
  return writers;
}

} // namespace coppice::pruning
