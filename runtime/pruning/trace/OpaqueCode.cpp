// OpaqueCode.cpp: follows the trace while opaque code runs, until that returns, calls back, throws
// or jumps. Meanwhile `next` stands after the current frame's call.
#include "runtime/pruning/trace/Machine.h"

namespace coppice::pruning {

using abi::Action;

void Machine::awaitControl() {
  if (stop)
    return;
  steps.write(StepKind::Clobber, {kKernel}, sizeof kernel);
  for (const AddressRange &range : unbounded)
    steps.write(StepKind::Clobber, {range.start}, range.size);
  while (applyEffect(/*clobbers=*/true))
    continue;
  if (reader.peek() == Traced::Entry) {
    const Record entry = reader.take(Traced::Entry);
    if (reader.expect(entry.detail == 0))
      enterFunction(entry.label, /*isCallback=*/true, /*replacesParent=*/false);
  } else if (reader.isAtEnd()) {
    steps.barrier();
    halt();
  } else {
    arrive(reader.take(Traced::Arrival));
  }
}

bool Machine::applyEffect(bool clobbers) {
  const Traced kind = reader.peek();
  if (kind == Traced::Clobber) {
    const Record range = reader.take(kind);
    if (clobbers && isMemory(range.address, range.value))
      steps.write(StepKind::Clobber, {range.address}, range.value);
    return hasRoom();
  }
  if (kind == Traced::Known) {
    const Record known = reader.take(kind);
    if (reader.expect(known.detail - 1U < 8) && isMemory(known.address, known.detail))
      steps.store({known.address}, steps.constant(known.value, 8 * known.detail));
    return hasRoom();
  }
  if (kind != Traced::Birth && kind != Traced::Death)
    return false;
  if (!clobbers)
    steps.barrier();
  if (kind == Traced::Death) {
    takeDeath();
  } else {
    const ObjectState block = takeBirth(0);
    steps.write(StepKind::Clobber, {block.start}, block.capacity);
  }
  return hasRoom();
}

void Machine::arrive(const Record &arrival) {
  const FrameId frame = steps.history().currentFrame();
  if (!reader.expect(frame != 0) || reader.problem())
    return;
  const Operation &call = code.operations[next - 1];
  if (call.instruction != arrival.label || call.action == Action::Resume) {
    reader.expect(catches(arrival) || returnsAgain(arrival), "control comes from nowhere");
    return;
  }
  if (call.flags & abi::kReturnsTwice)
    landings.push_back({frame, next - 1, arrival.address});
  finishOpaqueCall();
}

void Machine::finishOpaqueCall() {
  const Operation &call = code.operations[next - 1];
  takeResults(call.target, call.results);
  if (call.flags & abi::kReturnsTwice)
    releaseLocals();
}

/// The unwinder stops at the innermost call that has this pad, since an outer one would be alike.
bool Machine::catches(const Record &arrival) {
  const History &history = steps.history();
  uint32_t pending = next - 1;
  for (FrameId id = history.currentFrame(); id != 0; id = history.frame(id).parent) {
    const Operation &call =
        code.operations[std::exchange(pending, history.frame(id).callOperation)];
    const bool isCall =
        llvm::is_contained({Action::Call, Action::CallOpaque, Action::CallIndirect}, call.action);
    if (!isCall || call.d == 0 ||
        code.operations[code.edges[call.d].operation].instruction != arrival.label)
      continue;
    steps.returnTo(id);
    steps.begin(call.instruction, true);
    steps.barrier(kTransfer);
    go(code.edges[call.d]);
    return true;
  }
  return false;
}

bool Machine::returnsAgain(const Record &arrival) {
  for (const Landing &landing : llvm::reverse(landings)) {
    if (code.operations[landing.operation].instruction != arrival.label ||
        landing.stackLevel != arrival.address || !steps.isOnStack(landing.frame))
      continue;
    steps.returnTo(landing.frame);
    steps.begin(arrival.label, true);
    steps.barrier(kTransfer);
    next = landing.operation + 1;
    finishOpaqueCall();
    return true;
  }
  return false;
}

} // namespace coppice::pruning
