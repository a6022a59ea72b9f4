// Lifetimes.cpp: the steps that make, resize and end blocks and locals.
#include "runtime/pruning/trace/Machine.h"

#include "coppice/abi/Lanes.h"
#include "coppice/abi/Modules.h"

namespace coppice::pruning {
namespace {

constexpr unsigned kHalf = 32;

Place lowHalfOf(const ObjectState &object) { return {kExtents | object.start}; }
Place highHalfOf(const ObjectState &object) { return {(kExtents | object.start) + kHalf / 8}; }

uint64_t lifeIn(const ObjectState &object) { return object.alive ? object.origin + 1 : 0; }

} // namespace

StepId Machine::sizeOf(const ObjectState &object) {
  if (object.extent == 0)
    return steps.constant(object.size);
  return steps.resized(object.alive
                           ? steps.load(lowHalfOf(object), kHalf, object.size, object.sizeLabel)
                           : steps.load(lowHalfOf(object), kHalf, 0),
                       64);
}

StepId Machine::lifeOf(const ObjectState &object) {
  return steps.load(highHalfOf(object), kHalf, lifeIn(object));
}

void Machine::writeExtent(ObjectState object, StepId size) {
  const StepId life = steps.constant(lifeIn(object), kHalf);
  steps.store(lowHalfOf(object), object.alive ? size : life);
  object.extent = steps.store(highHalfOf(object), life);
  steps.objects().update(object);
}

ObjectState Machine::takeBirth(StepId size) {
  const Record birth = reader.take(Traced::Birth);
  const auto traced = static_cast<uint32_t>(birth.value);
  ObjectState object{birth.address, traced, birth.label, traced, birth.detail, 0, true};
  if (!reader.expect(abi::hasLane(object.start) && (birth.label == 0 || steps[size].isSymbolic())))
    return {};
  if (birth.label == 0) {
    // The size decides the lane, and with that the address.
    if (size != 0)
      pinned(size, birth.value);
    size = steps.constant(traced, kHalf);
  } else {
    const Record bounds = reader.take(Traced::Capacity);
    reader.isLabel(birth.label, kHalf);
    object.capacity = bounds.value;
    require(steps.computeWith(Op::Ult, size, uint64_t{object.capacity} + 1));
    if (bounds.address != 0)
      require(steps.computeWith(Op::Ult, size, bounds.address), false);
    size = steps.resized(size, kHalf);
  }
  steps.store({kCapacities | object.start}, steps.constant(object.capacity, kHalf));
  writeExtent(object, size);
  return object;
}

void Machine::makeLocal(const Operation &operation) {
  const StepId count = operand(operation.a);
  const StepId size =
      steps[count].kind == StepKind::Constant
          ? 0
          : steps.compute(Op::Mul, 64, steps.resized(count, 64), operand(operation.b));
  setResult(operation, steps.constant(takeBirth(size).start));
}

void Machine::changeScope(const Operation &operation) {
  const StepId pointer = operand(operation.a);
  const uint64_t address = steps[pointer].value;
  if (!reader.expect(!steps[pointer].isSymbolic()))
    return;
  const ObjectState *found = steps.objects().at(address);
  if (!found || address < abi::kLocals.start)
    return;
  ObjectState local = *found;
  if (!reader.expect(local.sizeLabel == 0, "a local of symbolic size has a scope"))
    return;
  pinned(pointer, address);
  local.alive = !(operation.flags & abi::kEnds);
  writeExtent(local, local.alive ? steps.constant(local.size, kHalf) : 0);
}

void Machine::takeDeath() {
  const uint64_t start = reader.take(Traced::Death).address;
  // The loader's first blocks are older than the trace.
  const ObjectState *found = abi::hasLane(start) ? steps.objects().at(start) : nullptr;
  if (!found || !found->alive)
    return;
  ObjectState object = *found;
  object.alive = false;
  writeExtent(object, 0);
}

void Machine::releaseLocals() {
  while (reader.peek() == Traced::Death)
    takeDeath();
  if (!endsByCutOff())
    reader.take(Traced::Done);
}

void Machine::allocate(const Operation &operation, std::span<const StepId> arguments) {
  const uint64_t zeroed = reader.take(Traced::Value).value;
  steps.hold(arguments[1]);
  pinned(arguments[2], zeroed);
  const ObjectState block = takeBirth(arguments[0]);
  const StepId extent = steps.history().now() - 1;
  steps.write(StepKind::Fill, {block.start, 0, extent}, block.capacity,
              steps.constant(zeroed ? 0 : abi::kFreshByte, 8));
  setResult(operation, steps.constant(block.start));
}

/// Free, Shrink and BlockSize.
void Machine::useBlock(const Operation &operation, std::span<const StepId> arguments) {
  const uint64_t start = reader.take(Traced::Value).value;
  pinned(arguments[0], start);
  if (reader.isAtEnd()) {
    holdObjectAt(start);
    return halt();
  }
  const ObjectState *found = abi::hasLane(start) ? steps.objects().at(start) : nullptr;
  if (!reader.expect(found && found->alive && found->start == start))
    return;
  const ObjectState block = *found;
  require(steps.computeWith(Op::Eq, lifeOf(block), 0), false);
  switch (static_cast<abi::Primitive>(operation.a)) {
  case abi::Primitive::Free: return takeDeath();
  case abi::Primitive::Shrink:
    // The origin is written again.
    steps.hold(lifeOf(block));
    takeBirth(arguments[1]);
    return;
  default: reader.take(Traced::Done); return setResult(operation, sizeOf(block));
  }
}

} // namespace coppice::pruning
