// Accesses.cpp: loads, stores, copies and fills at concrete addresses, and why an access faults.
#include "runtime/pruning/trace/Machine.h"

#include "coppice/abi/Lanes.h"

#include <cstring>

namespace coppice::pruning {

using abi::Action;
using abi::BlockForm;

bool Machine::isMemory(uint64_t address, uint64_t size) {
  constexpr uint64_t kEnd = uint64_t{1} << 47;
  return reader.expect(size <= kEnd && address <= kEnd - size);
}

StepId Machine::extentFor(uint64_t address, uint64_t size) {
  if (!abi::hasLane(address))
    return 0;
  const ObjectState *object = steps.objects().at(address);
  // An access that lands far from any object can go unseen, but only where nothing has lived.
  if (!object || !object->alive || address < object->start ||
      address + size > object->start + object->capacity) {
    steps.barrier();
    return 0;
  }
  if (object->sizeLabel != 0)
    requireFits(address, steps.constant(size));
  return object->extent;
}

Place Machine::placeOf(StepId pointer, uint64_t address, uint64_t size) {
  if (!isMemory(address, size))
    return {};
  pointer = concrete(pointer, address);
  const StepId before = steps.history().now();
  const StepId extent = extentFor(address, size);
  // The check of a symbolic size is for this very address.
  if (steps.history().now() != before && steps[pointer].kind != StepKind::Fix)
    pointer = pinned(pointer, address);
  return {address, pointer, extent};
}

void Machine::requireFits(uint64_t address, StepId size) {
  if (!abi::hasLane(address))
    return;
  const ObjectState *object = steps.objects().at(address);
  if (!object || address < object->start)
    return steps.barrier();
  const uint64_t offset = address - object->start;
  const StepId room = sizeOf(*object);
  if (steps[size].kind == StepKind::Constant && steps[size].value != 0)
    require(steps.compute(Op::Ult, 1, steps.constant(offset + steps[size].value - 1), room));
  else
    require(steps.atMost(steps.computeWith(Op::Add, size, offset), room));
}

StepId Machine::read(Place place, unsigned width, const Record &contents) {
  if (contents.label != 0) {
    reader.isLabel(contents.label, width);
  } else if (steps.objects().isReadOnly(place.address, width / 8)) {
    // At another address it could fault, even if nothing uses its value.
    steps.hold(place.pointer);
    return steps.loadConstant(place.pointer, place.address, width, contents.value);
  }
  return steps.load(place, width, contents.value, contents.label);
}

StepId Machine::load(StepId pointer, unsigned width) {
  if (reader.peek() == Traced::Places)
    return loadAmongPlaces(pointer, width);
  const Record access = reader.take(Traced::Load);
  return read(placeOf(pointer, access.address, width / 8), width, access);
}

void Machine::store(StepId pointer, StepId value) {
  if (reader.peek() == Traced::Places)
    return storeAmongPlaces(pointer, value);
  const Record access = reader.take(Traced::Store);
  const unsigned size = steps[value].width / 8;
  confirm(value, access.value);
  if (steps.objects().isReadOnly(access.address, size) && !endsByCutOff())
    reader.fail("the program writes to its constants");
  if (!stop)
    steps.store(placeOf(pointer, access.address, size), value);
}

void Machine::transferWords(StepId to, StepId from, uint64_t size, bool isFill) {
  std::array<StepId, 8> words{};
  if (!reader.expect(size <= 8 * words.size()))
    return;
  const auto widthAt = [&](uint64_t done) { return 8 * std::min<unsigned>(size - done, 8); };
  const auto advanced = [&](StepId pointer, uint64_t done) {
    return done == 0 ? pointer : steps.computeWith(Op::Add, pointer, done);
  };
  for (uint64_t done = 0; done < size; done += 8) {
    StepId &word = words[done / 8];
    word = isFill ? from : load(advanced(from, done), widthAt(done));
    for (unsigned width = 16; isFill && width <= widthAt(done); width += 8)
      word = steps.compute(Op::Concat, width, from, word);
  }
  for (uint64_t done = 0; done < size; done += 8)
    store(advanced(to, done), words[done / 8]);
}

/// For a fill, `from` is the byte.
void Machine::transfer(StepId to, StepId from, StepId size, bool isFill) {
  const Record block = reader.take(Traced::Block);
  const auto form = static_cast<BlockForm>(block.detail);
  size = steps.resized(size, 64);
  if (form != BlockForm::ToEnd)
    pinned(size, block.value);
  if (form == BlockForm::Words)
    return transferWords(to, from, block.value, isFill);
  const uint64_t source = isFill ? 0 : reader.take(Traced::Source).address;
  if (form == BlockForm::ToEnd)
    require(steps.atMost(size, steps.constant(block.value)));
  if (block.value == 0 || !isMemory(block.address, block.value) || !isMemory(source, block.value))
    return;

  if (!isFill) {
    from = pinned(from, source);
    requireFits(source, form == BlockForm::ToEnd ? size : steps.constant(block.value));
  }
  Place target{block.address};
  if (form == BlockForm::ToEnd) {
    // What lies past the end is never read, so it does not matter what is written there.
    const ObjectState *object = steps.objects().at(block.address);
    if (!reader.expect(object))
      return;
    target = {block.address, pinned(to, block.address), object->extent};
    const StepId end = steps.computeWith(Op::Add, size, block.address - object->start);
    require(steps.compute(Op::Eq, 1, end, sizeOf(*object)));
  } else {
    target = placeOf(to, block.address, block.value);
  }
  steps.write(isFill ? StepKind::Fill : StepKind::Move, target, block.value, from);
}

StepId Machine::scan(Place place, uint64_t size) {
  bytes.clear();
  while (bytes.size() < size && !reader.problem()) {
    const Record part = reader.take(Traced::Bytes);
    const std::array words{part.value, part.address};
    bytes.resize(bytes.size() + abi::kBytesPerRecord);
    std::memcpy(&bytes[bytes.size() - abi::kBytesPerRecord], words.data(), abi::kBytesPerRecord);
  }
  if (reader.problem() || steps.objects().isReadOnly(place.address, size))
    return steps.constant(place.address);
  return steps.scan(place, std::span(bytes).first(size));
}

void Machine::holdObjectAt(uint64_t address) {
  const ObjectState *object = steps.objects().at(address);
  if (object && object->extent != 0) {
    steps.hold(sizeOf(*object));
    steps.hold(lifeOf(*object));
  } else if (!object && address >= abi::kNullRegionEnd && !steps.objects().isReadOnly(address, 1)) {
    steps.barrier();
  }
}

/// The trace has ended in this operation, which recorded nothing.
void Machine::explainFault(const Operation &operation) {
  // Pointers, in the order of their checks, and what else decides the fault.
  llvm::SmallVector<abi::Operand, 2> pointers, sizes;
  bool isExplained = true;
  switch (operation.action) {
  case Action::Move: pointers.push_back(operation.b); [[fallthrough]];
  case Action::Fill: sizes.push_back(operation.c); [[fallthrough]];
  case Action::Load:
  case Action::Store: pointers.push_back(operation.a); break;
  case Action::CallPrimitive: {
    using enum abi::Primitive;
    const auto primitive = static_cast<abi::Primitive>(operation.a);
    const auto arguments = code.listOf(operation);
    if (llvm::is_contained({Input, CheckAccess, StringLength}, primitive)) {
      pointers.push_back(arguments[0]);
      sizes.push_back(arguments[1]);
    } else if (primitive == Fault) {
      sizes.push_back(arguments[0]);
    } else {
      isExplained = primitive == Exit || primitive == Discard;
    }
    break;
  }
  default: isExplained = false;
  }

  for (const abi::Operand size : sizes)
    steps.hold(operand(size));
  for (const abi::Operand name : pointers) {
    const StepId pointer = operand(name);
    steps.hold(pointer);
    if (!steps[pointer].isSymbolic())
      holdObjectAt(steps[pointer].value);
    else if (reader.peek() == Traced::Culprit && pointers.size() == 1)
      holdObjectAt(reader.look().address);
    else
      isExplained = false;
  }
  if (!isExplained)
    steps.barrier();
  halt();
}

} // namespace coppice::pruning
