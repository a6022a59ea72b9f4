// Primitives.cpp: the steps of the functions in abi/Primitives.h.
#include "runtime/pruning/trace/Machine.h"

#include "coppice/abi/Lanes.h"

namespace coppice::pruning {

using abi::Region;

void Machine::callPrimitive(const Operation &operation) {
  std::array<StepId, 3> arguments{};
  for (const auto &[argument, name] : llvm::zip(arguments, code.listOf(operation)))
    argument = steps.resized(operand(name), 64);
  const auto [a, b, c] = arguments;
  const auto isNonzero = [&] { return steps.negated(steps.computeWith(Op::Eq, a, 0)); };

  using enum abi::Primitive;
  switch (static_cast<abi::Primitive>(operation.a)) {
  // A model does the same whether or not it is told that something is symbolic.
  case IsSymbolic:
  case HoldsSymbolic:
  case Settings: return setResult(operation, steps.constant(reader.take(Traced::Value).value));
  case Input: return makeInput(arguments);
  case Assume: return test(StepKind::Assume, isNonzero());
  case Require: return test(StepKind::Require, isNonzero());
  case Fault:
  case Exit:
  case Discard: return reader.fail("the trace goes on past the end of the path");
  case Enumerate:
  case Pin: return setResult(operation, concrete(a, reader.take(Traced::Value).value));
  case Peek: {
    const Record peeked = reader.take(Traced::Value);
    if (peeked.detail == 0)
      return setResult(operation, concrete(a, peeked.value));
    steps.barrier();
    return setResult(operation, steps.known(StepKind::Derived, peeked.value, 64));
  }
  case CheckAccess: return checkAccess(a, b);
  case StringLength: {
    const StepId length = stringLength(a, b);
    return stop ? void() : setResult(operation, length);
  }
  case BytesLeft: return setResult(operation, bytesLeft(a, reader.take(Traced::Target)));
  case CapacityLeft: return setResult(operation, capacityLeft(a));
  case ByteAt: {
    const Record byte = reader.take(Traced::Load);
    if (isMemory(byte.address, 1))
      setResult(operation, read({byte.address, concrete(a, byte.address)}, 8, byte));
    return;
  }
  case Allocate: return allocate(operation, arguments);
  case Free:
  case Shrink:
  case BlockSize: return useBlock(operation, arguments);
  case CheckLeaks: steps.barrier(); reader.take(Traced::Done);
  }
}

void Machine::makeInput(std::span<const StepId> arguments) {
  const Record object = reader.take(Traced::Input);
  const Record name = reader.take(Traced::String);
  if (!isMemory(object.address, object.value) || !isMemory(name.address, name.value) ||
      !hasRoom(3 * object.value))
    return;
  pinned(arguments[0], object.address);
  pinned(arguments[1], object.value);
  steps.hold(scan({name.address, pinned(arguments[2], name.address)}, name.value));
  steps.fix(steps.load({kInputsMade}, 64, inputsMade), inputsMade);
  const StepId extent = object.value != 0 ? extentFor(object.address, object.value) : 0;

  constexpr uint64_t kOdd = 0x9e3779b97f4a7c15;
  inputsMade = (std::rotl(inputsMade, 29) + object.detail + 1) * kOdd;
  steps.store({kInputsMade}, steps.constant(inputsMade));
  for (uint32_t index = 0; index < object.value; ++index)
    steps.store({object.address + index, 0, extent}, steps.input(object.label + index));
}

void Machine::checkAccess(StepId pointer, StepId size) {
  const Record target = reader.take(Traced::Target);
  const auto region = static_cast<Region>(target.detail);
  if (region == Region::Unbounded) {
    steps.hold(pointer);
    return steps.hold(size);
  }
  const StepId isEmpty = steps.computeWith(Op::Eq, size, 0);
  const ObjectState *object =
      region == Region::Object ? steps.objects().at(target.address) : nullptr;
  if (!object)
    return region == Region::Object ? steps.barrier() : require(isEmpty);
  const StepId offset = steps.computeWith(Op::Sub, pointer, object->start);
  const StepId room = sizeOf(*object);
  const StepId isSmall = steps.atMost(size, room);
  const StepId fits = steps.compute(Op::And, 1, isSmall,
                                    steps.atMost(offset, steps.compute(Op::Sub, 64, room, size)));
  require(steps.compute(Op::Or, 1, isEmpty, fits));
}

/// `target` says where the pointer leads.
StepId Machine::bytesLeft(StepId pointer, const Record &target) {
  const auto region = static_cast<Region>(target.detail);
  steps.hold(pointer);
  const ObjectState *object =
      region == Region::Object ? steps.objects().at(target.address) : nullptr;
  if (!object) {
    if (region == Region::Object || region == Region::Unused)
      steps.barrier();
    return steps.constant(region == Region::Unbounded ? SIZE_MAX : 0);
  }
  const StepId offset = steps.computeWith(Op::Sub, pointer, object->start);
  const StepId room = sizeOf(*object);
  const StepId isPast = steps.compute(Op::Ult, 1, room, offset);
  const StepId none = steps.constant(0);
  return steps.compute(Op::Ite, 64, isPast, none, steps.compute(Op::Sub, 64, room, offset));
}

StepId Machine::capacityLeft(StepId pointer) {
  const Record left = reader.take(Traced::Value);
  pointer = pinned(pointer, left.address);
  if (!abi::hasLane(left.address))
    return steps.constant(left.value);
  const ObjectState *object = steps.objects().at(left.address);
  if (!object) {
    steps.barrier();
    return steps.constant(left.value);
  }
  const StepId life = lifeOf(*object);
  return steps.known(StepKind::Derived, left.value, 64, pointer, life,
                     steps.load({kCapacities | object->start}, 32, object->capacity));
}

/// The place of the first zero, or else the number of bytes that may be nonzero.
StepId Machine::firstZeroAmongBytes(const Record &string, StepId extent) {
  constexpr unsigned kWidth = 16;
  if (!reader.expect(string.value - 1 < abi::kMostTracedPlaces))
    return steps.constant(0);
  passed.clear();
  for (uint64_t index = 0; index < string.value; ++index) {
    const StepId byte = read({string.address + index, 0, extent}, 8, reader.take(Traced::Value));
    passed.push_back(steps.computeWith(Op::Eq, byte, 0));
  }
  reader.take(Traced::Value);
  if (string.detail & abi::kTerminated)
    require(passed.pop_back_val());
  StepId length = steps.constant(passed.size(), kWidth);
  for (size_t index = passed.size(); index-- > 0;)
    length = steps.compute(Op::Ite, kWidth, passed[index], steps.constant(index, kWidth), length);
  return steps.resized(length, 64);
}

StepId Machine::stringLength(StepId pointer, StepId limit) {
  const Record string = reader.take(Traced::String);
  const bool faults = string.detail & abi::kRunsOff;
  if (!isMemory(string.address, string.value))
    return limit;
  pointer = pinned(pointer, string.address);
  const ObjectState *object = steps.objects().at(string.address);
  if (!object && abi::hasLane(string.address))
    steps.barrier();
  const StepId extent = object ? object->extent : 0;

  StepId length = 0;
  if (string.detail & abi::kByteByByte) {
    length = firstZeroAmongBytes(string, extent);
  } else {
    const StepId contents =
        string.value == 0 ? pointer : scan({string.address, pointer, extent}, string.value);
    const Record found = reader.take(Traced::Value);
    // Even if its length is not used, the string must end. A zero here does that whatever its text.
    if (string.detail & abi::kTerminated && string.value != 0) {
      const StepId last = read({string.address + string.value - 1, 0, extent}, 8, {});
      require(steps.computeWith(Op::Eq, last, 0));
    }
    length = found.label != 0 && reader.isLabel(found.label, 64)
                 ? steps.symbolicDerived(found.label, 64, contents)
                 : steps.known(StepKind::Derived, found.value, 64, contents);
  }

  if (!(string.detail & abi::kTerminated) && !faults) {
    const StepId ends = steps.computeWith(Op::Ult, length, string.value);
    require(steps.compute(Op::Or, 1, ends, steps.atMost(limit, steps.constant(string.value))));
  }
  if (faults || (object && object->sizeLabel != 0 && string.value != 0)) {
    if (!reader.expect(object))
      return limit;
    Record target{};
    target.address = object->start;
    target.detail = static_cast<uint32_t>(Region::Object);
    const StepId left = bytesLeft(steps.constant(string.address), target);
    const StepId stopsFirst = steps.atMost(limit, left);
    require(steps.compute(Op::Or, 1, stopsFirst, steps.compute(Op::Ult, 1, length, left)), !faults);
  }
  if (faults)
    halt();
  if (faults || (steps[limit].kind == StepKind::Constant && steps[limit].value >= string.value))
    return length;
  return steps.compute(Op::Ite, 64, steps.compute(Op::Ult, 1, limit, length), limit, length);
}

} // namespace coppice::pruning
