#include "runtime/executor/Indexing.h"

#include "runtime/executor/Build.h"
#include "runtime/executor/Decide.h"
#include "runtime/executor/Shadow.h"
#include "runtime/executor/Trace.h"

#include <algorithm>
#include <cstring>
#include <span>

namespace coppice::executor {

using namespace build;

namespace {

/// Neighbouring places with the same contents.
struct Run {
  uint64_t firstOffset;
  Label contents;
};

using Runs = List<Run, kMostPlaces>;

bool holdSameBytes(uint64_t a, uint64_t b, unsigned size) {
  for (unsigned i = 0; i < size; ++i)
    if (*pointerTo(a + i) != *pointerTo(b + i))
      return false;
  return true;
}

/// A balanced tree keeps expressions shallow.
Label chooseAmong(std::span<const Run> runs, Label offset) {
  if (runs.size() == 1)
    return runs[0].contents;
  const size_t half = runs.size() / 2;
  const Label below = chooseAmong(runs.first(half), offset);
  const Label above = chooseAmong(runs.subspan(half), offset);
  return ite(binaryWith(Op::Ult, offset, runs[half].firstOffset), below, above);
}

bool isLookup(Label label) {
  return nodeOf(label).op == Op::Ite && nodeOf(nodeOf(label).operands[0]).op == Op::Ult;
}

/// Whether the label is a lookup in a table that sorts its indices into a few classes.
bool isClass(Label label) {
  constexpr uint64_t kMostClasses = 128;
  const auto [condition, below, above] = nodeOf(label).operands;
  return isLookup(label) && nodeOf(below).op == Op::Ite && nodeOf(above).op == Op::Ite &&
         rangeOf(label).count() <= kMostClasses;
}

/// Whether a class is among the terms of an index.
bool hasClass(Label index, unsigned depth = 10) {
  if (depth == 0 || isFixed(index))
    return false;
  const abi::Node &node = nodeOf(index);
  switch (node.op) {
  case Op::ZExt:
  case Op::SExt:
  case Op::Extract: return hasClass(node.operands[0], depth - 1);
  case Op::Offset:
  case Op::Add:
  case Op::Sub:
  case Op::Mul:
    return hasClass(node.operands[0], depth - 1) || hasClass(node.operands[1], depth - 1);
  default: return isClass(index);
  }
}

/// Whether the label was looked up by a class, as a scanner's next state is.
bool isState(Label label) {
  return isLookup(label) && hasClass(nodeOf(nodeOf(label).operands[0]).operands[0]);
}

bool dependsOnOneByte(Label label) { return nodeOf(arena().facts[label].source).op == Op::Input; }

/// Makes each value of the index's terms that pass `test` a side.
Label withTermsEnumerated(Label label, SiteId site, bool (*test)(Label), unsigned depth = 10) {
  if (depth == 0 || isFixed(label))
    return label;
  const abi::Node node = nodeOf(label);
  if (test(label)) {
    enumerate(label, valueOf(label), site);
    return constant(bitsOf(label), node.width);
  }
  const auto operand = [&](unsigned i) {
    return withTermsEnumerated(node.operands[i], site, test, depth - 1);
  };
  switch (node.op) {
  case Op::ZExt:
  case Op::SExt: return extend(node.op, operand(0), node.width);
  case Op::Extract: return extract(operand(0), node.operands[1], node.width);
  case Op::Offset:
  case Op::Add:
  case Op::Mul: {
    const Label left = operand(0);
    return binary(node.op, left, operand(1));
  }
  default: return label;
  }
}

/// A generated scanner indexes its transitions by the class of each character, and the next lookup
/// by the result. Those choices would nest without end, so each state becomes a side instead. A
/// lone class stays symbolic, because most classes lead to the same few states.
Label withScannerEnumerated(Label pointer, SiteId site) {
  pointer = withTermsEnumerated(pointer, site, isState);
  return dependsOnOneByte(pointer) ? pointer : withTermsEnumerated(pointer, site, isClass);
}

std::optional<Places> placesIn(const Object &object, Value pointer, uint64_t size) {
  const Label offset = offsetIn(object, pointer);
  const auto offsets = rangeOf(offset).upTo(object.record->capacity - size);
  return offsets ? std::optional{Places{object.start, offset, *offsets}} : std::nullopt;
}

/// Such memory has no bounds to check, so every address in the pointer's range must be usable.
std::optional<Places> placesInLibraries(Label pointer, uint64_t size, Intent intent) {
  const Range range = rangeOf(pointer);
  // Only the page that this input writes is known to be writable.
  if (intent == Intent::Write && range.low / kPageSize != (range.most() + size - 1) / kPageSize)
    return std::nullopt;
  if (range.span >> 20 != 0 || !isMapped(range.low, range.span + size))
    return std::nullopt;
  return Places{range.low, binaryWith(Op::Sub, pointer, range.low), {0, range.span, range.stride}};
}

void tracePlaces(const Places &places, uint64_t skip, uint32_t parts) {
  trace::record(abi::Traced::Places, places.offsets.stride, places.base + places.offsets.low + skip,
                places.offsets.count(), parts);
}

void tracePart(uint64_t address, Label contents) {
  trace::record(abi::Traced::Part, valueOf(contents), address, live(contents));
}

void traceLoad(const Places &places, uint64_t skip, unsigned size, std::span<const Run> runs,
               Label result) {
  if (!live(places.offset))
    return trace::record(abi::Traced::Load, valueOf(result),
                         places.base + valueOf(places.offset) + skip, live(result));
  const auto traced = runs.first(runs.size() <= abi::kMostTracedPlaces ? runs.size() : 0);
  tracePlaces(places, skip, traced.size());
  for (const Run &run : traced)
    tracePart(places.base + run.firstOffset + skip, run.contents);
  trace::record(abi::Traced::Value, valueOf(result), 0, live(result));
  const Range &offsets = places.offsets;
  if (offsets.count() > abi::kMostTracedPlaces && offsets.span + size <= abi::kMostScannedBytes)
    trace::bytes(places.base + offsets.low + skip, offsets.span + size);
}

} // namespace

Places placesOf(Value pointer, uint64_t size, Intent intent, SiteId site, uint64_t most) {
  if (!agrees(pointer.label, pointer.concrete, site))
    pointer.label = 0;
  else
    pointer.label = withScannerEnumerated(pointer.label, site);
  const Object object = checkAccess(pointer, {size}, intent, site);
  if (live(pointer.label)) {
    const auto places = object.record ? placesIn(object, pointer, size)
                                      : placesInLibraries(pointer.label, size, intent);
    if (places && places->offsets.count() <= most)
      return *places;
    enumerate(pointer.label, pointer.concrete, site);
  }
  return {pointer.concrete, constant(0, 64), Range::single(0)};
}

Label loadFrom(const Places &places, uint64_t skip, unsigned size) {
  Runs &runs = stateOwnedBy<Runs>(Owner::Lookup);
  runs.count = 0;
  const Range &offsets = places.offsets;
  const bool isTable =
      !(shadow::summary(places.base + offsets.low + skip, offsets.span + size) & shadow::kLabelled);
  uint64_t offset = offsets.low;
  for (uint64_t left = offsets.count(); left > 0; --left, offset += offsets.stride) {
    const uint64_t address = places.base + offset + skip;
    if (isTable && !runs.empty() && holdSameBytes(address, address - offsets.stride, size))
      continue;
    const Label contents = shadow::contents(address, size);
    if (runs.empty() || runs.end()[-1].contents != contents)
      runs.push({offset, contents});
  }
  const Label result = chooseAmong({runs.begin(), runs.end()}, places.offset);
  if (trace::isOn())
    traceLoad(places, skip, size, {runs.begin(), runs.end()}, result);
  return result;
}

void storeTo(const Places &places, uint64_t skip, unsigned size, Label value) {
  const uint64_t count = places.offsets.count();
  const bool tracesParts = trace::isOn() && live(places.offset) && count <= abi::kMostTracedPlaces;
  if (live(places.offset))
    tracePlaces(places, skip, tracesParts ? count : 0);
  else
    trace::record(abi::Traced::Store, valueOf(value), places.base + valueOf(places.offset) + skip);
  uint64_t offset = places.offsets.low;
  for (uint64_t left = count; left > 0; --left, offset += places.offsets.stride) {
    const uint64_t address = places.base + offset + skip;
    if (tracesParts)
      tracePart(address, shadow::contents(address, size));
    const Label contents = count == 1 ? value
                                      : ite(binaryWith(Op::Eq, places.offset, offset), value,
                                            shadow::contents(address, size));
    const uint64_t bits = valueOf(contents);
    shadow::write(address, size, contents, bits);
    if (std::memcmp(pointerTo(address), &bits, size) != 0)
      std::memcpy(pointerTo(address), &bits, size);
  }
}

} // namespace coppice::executor
