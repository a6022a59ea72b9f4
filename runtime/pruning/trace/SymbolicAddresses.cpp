// SymbolicAddresses.cpp: an access at an address that depends on input chooses among its places.
#include "runtime/pruning/trace/Machine.h"

namespace coppice::pruning {

/// Also requires that the pointer is one of them, and within bounds.
Machine::Places Machine::takePlaces(StepId pointer, unsigned width, uint32_t &parts) {
  const Record header = reader.take(Traced::Places);
  Places places{header.address, header.value, header.label, 0, 0};
  parts = header.detail;
  const uint64_t span = (places.count - 1) * places.stride;
  if (!reader.expect(places.count != 0 && places.stride <= UINT32_MAX && parts <= places.count &&
                     parts <= abi::kMostTracedPlaces && steps[pointer].isSymbolic()) ||
      !isMemory(places.first, span + width / 8)) {
    parts = 0;
    return {0, 0, 1, pointer, 0};
  }

  places.offset = steps.computeWith(Op::Sub, pointer, places.first);
  require(steps.computeWith(Op::Ult, places.offset, span + 1));
  if (places.stride > 1) {
    const StepId rest = std::has_single_bit(places.stride)
                            ? steps.computeWith(Op::And, places.offset, places.stride - 1)
                            : steps.computeWith(Op::URem, places.offset, places.stride);
    require(steps.computeWith(Op::Eq, rest, 0));
  }
  const ObjectState *object = steps.objects().at(places.first);
  if (object && object->extent != 0) {
    places.extent = object->extent;
    const StepId last =
        steps.computeWith(Op::Add, places.offset, places.first - object->start + width / 8 - 1);
    require(steps.compute(Op::Ult, 1, last, sizeOf(*object)));
  }
  return places;
}

StepId Machine::chooseAmong(std::span<const Choice> among, StepId offset) {
  if (among.size() == 1)
    return among[0].value;
  const size_t half = among.size() / 2;
  const StepId below = chooseAmong(among.first(half), offset);
  const StepId above = chooseAmong(among.subspan(half), offset);
  return steps.compute(Op::Ite, steps[below].width,
                       steps.computeWith(Op::Ult, offset, among[half].firstOffset), below, above);
}

StepId Machine::loadAmongPlaces(StepId pointer, unsigned width) {
  uint32_t parts = 0;
  const Places places = takePlaces(pointer, width, parts);
  const uint64_t size = (places.count - 1) * places.stride + width / 8;
  const bool isConstant = steps.objects().isReadOnly(places.first, size);
  const bool hasFewPlaces = places.count <= abi::kMostTracedPlaces;

  choices.clear();
  for (uint64_t place = 0; parts > 0; --parts) {
    const Record part = reader.take(Traced::Part);
    if (isConstant) {
      choices.push_back({part.address - places.first, steps.constant(part.value, width)});
    } else if (hasFewPlaces) {
      const uint64_t end = parts > 1 ? reader.look().address - places.first : UINT64_MAX;
      for (; place < places.count && place * places.stride < end; ++place) {
        const uint64_t offset = place * places.stride;
        choices.push_back({offset, read({places.first + offset, 0, places.extent}, width, part)});
      }
    }
  }
  const Record result = reader.take(Traced::Value);
  const StepId contents = !hasFewPlaces && size <= abi::kMostScannedBytes
                              ? scan({places.first, 0, places.extent}, size)
                              : 0;
  if (!choices.empty())
    return chooseAmong(choices, places.offset);
  if (contents == 0 && !isConstant)
    steps.barrier();
  if (result.label != 0 && reader.isLabel(result.label, width))
    return steps.symbolicDerived(result.label, width, pointer, contents);
  return steps.known(StepKind::Derived, result.value, width, pointer, contents);
}

void Machine::storeAmongPlaces(StepId pointer, StepId value) {
  const unsigned width = steps[value].width;
  uint32_t parts = 0;
  const Places places = takePlaces(pointer, width, parts);
  if (parts != places.count) {
    steps.barrier();
    steps.write(StepKind::Clobber, {places.first, 0, places.extent},
                (places.count - 1) * places.stride + width / 8);
    return;
  }
  for (uint64_t offset = 0; parts > 0; --parts, offset += places.stride) {
    const Place place{places.first + offset, 0, places.extent};
    const StepId old = read(place, width, reader.take(Traced::Part));
    const StepId isHere = steps.computeWith(Op::Eq, places.offset, offset);
    steps.store(place, steps.compute(Op::Ite, width, isHere, value, old));
  }
}

} // namespace coppice::pruning
