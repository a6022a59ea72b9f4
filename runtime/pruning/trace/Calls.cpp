// Calls.cpp: enters and leaves instrumented functions.
#include "runtime/pruning/trace/Machine.h"

namespace coppice::pruning {

void Machine::call(const Operation &operation) {
  const bool isIndirect = operation.action == abi::Action::CallIndirect;
  if (isIndirect) {
    const uint64_t address = reader.take(Traced::Value).value;
    confirm(operand(operation.a), address);
    steps.control(StepKind::Jump, operand(operation.a), address);
  }
  if (endsByCutOff())
    return;
  const bool isTail = (operation.flags & abi::kMayBeTail) && reader.take(Traced::Value).value != 0;
  if (isTail && code.functions[steps.frame().function].makesLocals)
    releaseLocals();
  if (isLeftOut(operation))
    return;
  if (isIndirect && (reader.peek() != Traced::Entry || reader.look().detail == 0)) {
    steps.barrier();
    return awaitControl();
  }

  uint32_t callee = operation.a;
  if (isIndirect || code.functions[callee].isCallback) {
    callee = reader.take(Traced::Entry).label;
    reader.expect(isIndirect || callee == operation.a);
  }
  passed.clear();
  for (const abi::Operand argument : code.listOf(operation))
    passed.push_back(operand(argument));
  enterFunction(callee, /*isCallback=*/false, isTail);
}

/// The trace ends before any use of such a call's results.
bool Machine::isLeftOut(const Operation &call) {
  if (reader.peek() != Traced::Skip || reader.look().label != call.instruction ||
      reader.take(Traced::Skip).detail == 0)
    return false;
  reader.expect(reader.source().passesSkips, "a call was skipped");
  steps.skip();
  for (uint32_t index = 0; index < call.results; ++index)
    steps.define(call.target + index, steps.known(StepKind::Derived, 0, abi::kTooWide));
  return true;
}

void Machine::enterFunction(uint32_t number, bool isCallback, bool replacesParent) {
  if (!reader.expect(number < code.functions.size()) || !hasRoom())
    return;
  const abi::CodeFunction &function = code.functions[number];
  Frame frame{};
  frame.function = number;
  frame.registerCount = function.registerCount;
  frame.isCallback = isCallback;
  frame.replacesParent = replacesParent;
  if (steps.history().currentFrame() != 0) {
    frame.callOperation = next - 1;
    frame.call = code.operations[frame.callOperation].instruction;
  }
  if (!reader.expect(steps.push(frame), "the calls nest too deeply"))
    return;
  if (isCallback)
    steps.barrier(kTransfer);
  receiveParameters(function, isCallback);
  if (function.isVariadic && !isCallback)
    receiveVariadicArguments();
  steps.enter(function.entry, steps.history().currentFrame());
  next = function.firstOperation;
}

void Machine::receiveParameters(const abi::CodeFunction &function, bool isCallback) {
  const auto widths =
      std::span(code.registers)
          .subspan(function.firstRegister + abi::kScratchRegisters, function.parameterCount);
  const auto argumentAt = [&](size_t index) {
    return reader.expect(index < passed.size(), "a call has too few arguments") ? passed[index] : 0;
  };
  for (size_t index = 0; index < widths.size(); ++index) {
    if (widths[index] == abi::kUnusedParameter || widths[index] == abi::kCopiedParameter)
      continue;
    if (isCallback) {
      takeResults(abi::kScratchRegisters + index, 1);
      continue;
    }
    if (function.isCallback)
      reader.take(Traced::Value);
    assign(abi::kScratchRegisters + index, argumentAt(index));
  }
  for (size_t index = 0; index < widths.size(); ++index) {
    if (widths[index] != abi::kCopiedParameter)
      continue;
    const ObjectState local = takeBirth(0);
    const StepId start = steps.constant(local.start);
    if (isCallback) {
      reader.take(Traced::Block);
      reader.take(Traced::Source);
      steps.write(StepKind::Clobber, {local.start}, local.size);
    } else {
      transfer(start, argumentAt(index), steps.constant(local.size), /*isFill=*/false);
    }
    steps.define(abi::kScratchRegisters + index, steps.copy(start));
  }
}

void Machine::receiveVariadicArguments() {
  const Record area = reader.take(Traced::Clobber);
  if (isMemory(area.address, area.value))
    steps.write(StepKind::Clobber, {area.address}, area.value);
  while (reader.peek() == Traced::Spill) {
    const Record spill = reader.take(Traced::Spill);
    if (!reader.expect(spill.label < passed.size()) || !isMemory(spill.address, spill.value) ||
        !hasRoom())
      return;
    const StepId argument = passed[spill.label];
    if (spill.detail != 0) {
      // The original is a local of the caller's.
      reader.expect(!steps[argument].isSymbolic());
      if (isMemory(steps[argument].value, spill.value))
        steps.write(StepKind::Move, {spill.address}, spill.value,
                    pinned(argument, steps[argument].value));
    } else if (spill.value == 0 || spill.value > abi::kMaxWidth / 8) {
      steps.write(StepKind::Clobber, {spill.address}, spill.value);
    } else {
      const unsigned width = 8 * spill.value;
      const StepId whole = steps.resized(argument, width);
      steps.store({spill.address}, steps.resized(whole, std::min(width, 64U)));
      if (width > 64)
        steps.store({spill.address + 8}, steps.extract(whole, 64, width - 64));
    }
  }
  reader.take(Traced::Done);
}

/// The list holds addresses on the machine's stack, which follow from the calls that led here.
void Machine::startArguments(const Operation &operation) {
  constexpr uint64_t kWords = 3;
  const StepId list = operand(operation.a);
  const uint64_t address = steps[list].value;
  if (endsByCutOff() ||
      !reader.expect(!steps[list].isSymbolic(), "a va_list moves with the input") ||
      !isMemory(address, 8 * kWords))
    return;
  pinned(list, address);
  const StepId extent = extentFor(address, 8 * kWords);
  for (uint64_t word = 0; word < kWords; ++word)
    steps.store({address + 8 * word, 0, extent}, steps.constant(reader.take(Traced::Value).value));
}

void Machine::leaveFunction(const Operation &operation) {
  const Frame frame = steps.frame();
  const FrameId left = steps.history().currentFrame();
  if (!std::exchange(hasReleased, frame.replacesParent) &&
      code.functions[frame.function].makesLocals)
    releaseLocals();
  if (stop)
    return;
  passed.clear();
  for (const abi::Operand result : code.listOf(operation))
    passed.push_back(operand(result));
  steps.returnTo(frame.parent);
  next = frame.callOperation + 1;
  if (frame.isCallback) {
    steps.enter(0, left);
    steps.begin(frame.call, true);
    steps.barrier(kTransfer);
    return awaitControl();
  }
  const Operation &call = code.operations[frame.callOperation];
  if (reader.expect(call.results <= passed.size(), "a call uses a result that it is not given"))
    for (uint32_t index = 0; index < call.results; ++index)
      assign(call.target + index, passed[index]);
  steps.enter(0, left);
}

} // namespace coppice::pruning
