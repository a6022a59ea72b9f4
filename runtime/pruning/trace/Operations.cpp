// Operations.cpp: the loop over the operations, and those that only compute or branch.
#include "runtime/pruning/trace/Machine.h"

namespace coppice::pruning {

using abi::Action;

void Machine::run(Replay::Pauses pauses) {
  while (!stop && !reader.problem()) {
    const Operation &operation = code.operations[next];
    if (operation.action == Action::Call && pauses && pausesAt(operation, pauses))
      continue;
    steps.begin(operation.instruction, operation.flags & abi::kBegins);
    if (operation.action >= Action::CallIndirect && !(operation.flags & abi::kUntraced) &&
        !admit(operation))
      continue;
    ++next;
    execute(operation);
  }
}

[[gnu::always_inline]] inline void Machine::execute(const Operation &operation) {
  const auto [action, op, width, flags, instruction, target, results, a, b, c, d] = operation;
  switch (action) {
  case Action::Compute: return compute(operation);
  case Action::Load: {
    const StepId value = load(operand(a), width);
    const bool isOwn = steps[value].kind != StepKind::Constant;
    return results == 0 ? void() : steps.define(target, isOwn ? value : steps.copy(value));
  }
  case Action::Store: return store(operand(a), steps.resized(operand(b), width));
  case Action::Goto: return go(code.edges[b]);
  case Action::Branch:
  case Action::Switch: return branch(operation);
  case Action::Jump: return jump(operation);
  case Action::Check: return test(StepKind::Require, operand(a));
  case Action::Derive: return derive(operation);
  case Action::Fill:
  case Action::Move: return transfer(operand(a), operand(b), operand(c), action == Action::Fill);
  case Action::Local: return makeLocal(operation);
  case Action::Scope: return changeScope(operation);
  case Action::SaveStack:
    if (!endsByCutOff())
      setResult(operation, steps.constant(reader.take(Traced::Value).value));
    return;
  case Action::RestoreStack: return releaseLocals();
  case Action::StartArguments: return startArguments(operation);
  case Action::Call:
  case Action::CallIndirect: return call(operation);
  case Action::CallPrimitive: return callPrimitive(operation);
  case Action::CallOpaque: steps.barrier(); return awaitControl();
  case Action::CallSystem: return callSystem(operation);
  case Action::Return: return leaveFunction(operation);
  case Action::Resume:
    if (code.functions[steps.frame().function].makesLocals)
      releaseLocals();
    steps.barrier();
    return awaitControl();
  case Action::Pad:
    steps.barrier();
    takeResults(target, results);
    return releaseLocals();
  case Action::Unsupported:
    if (!endsByCutOff())
      reader.fail("an instruction cannot be replayed");
  }
}

void Machine::compute(const Operation &operation) {
  const unsigned count = abi::operandCount(operation.op);
  steps.define(operation.target, steps.compute(operation.op, operation.width, operand(operation.a),
                                               count > 1 ? operand(operation.b) : 0,
                                               count > 2 ? operand(operation.c) : 0));
}

void Machine::derive(const Operation &operation) {
  while (applyEffect(/*clobbers=*/false))
    continue;
  std::array<StepId, 3> held{};
  unsigned count = 0;
  for (const abi::Operand name : code.listOf(operation)) {
    if (count == held.size()) {
      held = {steps.known(StepKind::Derived, 0, abi::kTooWide, held[0], held[1], held[2])};
      count = 1;
    }
    held[count++] = operand(name);
    if (operation.flags & abi::kMayFault)
      steps.hold(operand(name));
  }
  if (!endsByCutOff())
    takeResults(operation.target, operation.results, held[0], held[1], held[2]);
}

void Machine::takeResults(uint32_t target, uint32_t count, StepId a, StepId b, StepId c) {
  for (const uint32_t end = target + count; target < end; ++target) {
    const Record result = reader.take(Traced::Value);
    steps.define(target,
                 steps.known(StepKind::Derived, abi::Bits{result.address} << 64 | result.value,
                             widthOf(target), a, b, c));
  }
}

void Machine::assign(uint32_t target, StepId value) {
  const unsigned width = std::clamp(widthOf(target), 1U, abi::kMaxWidth);
  steps.define(target, steps.copy(steps.resized(value, width)));
}

void Machine::setResult(const Operation &operation, StepId value) {
  if (operation.results != 0)
    assign(operation.target, value);
}

void Machine::test(StepKind kind, StepId condition) {
  const bool holds = reader.take(Traced::Value).value != 0;
  confirm(condition, holds);
  steps.note(kind, condition, holds);
  if (!holds)
    halt();
}

void Machine::branch(const Operation &operation) {
  const StepId condition = operand(operation.a);
  uint64_t side = steps[condition].value;
  if (operation.action == Action::Switch) {
    const Record taken = reader.take(Traced::Side);
    confirm(condition, taken.value);
    side = taken.label;
  } else if (operation.flags & abi::kUntraced) {
    reader.expect(!(steps[condition].flags & (kSymbolic | kUnknown)));
  } else {
    side = reader.take(Traced::Value).value;
    confirm(condition, side);
  }
  if (!reader.expect(side < (operation.action == Action::Switch ? operation.c : 2)))
    return;
  steps.control(operation.action == Action::Switch ? StepKind::Switch : StepKind::Branch, condition,
                side, operation.d);
  go(code.edges[operation.b + side]);
}

void Machine::jump(const Operation &operation) {
  const uint64_t address = reader.take(Traced::Value).value;
  confirm(operand(operation.a), address);
  steps.control(StepKind::Jump, operand(operation.a), address);
  for (uint32_t side = 0; side < operation.c; ++side)
    if (steps[operand(code.operands[operation.d + side])].value == address)
      return go(code.edges[operation.b + side]);
  reader.fail("a jump leaves the program's flow");
}

void Machine::go(const abi::Edge &edge) {
  if (edge.phiCount != 0) {
    const auto phis = std::span(code.phis).subspan(edge.firstPhi, edge.phiCount);
    passed.clear();
    for (const abi::Phi &phi : phis)
      passed.push_back(operand(phi.source));
    const abi::InstructionId terminator = steps.currentInstruction();
    for (size_t index = 0; index < phis.size(); ++index) {
      steps.begin(phis[index].instruction, phis[index].instruction != steps.currentInstruction());
      steps.define(phis[index].target, steps.copy(passed[index]));
    }
    steps.begin(terminator, false);
  }
  steps.enter(edge.block, steps.history().currentFrame());
  next = edge.operation;
  // A loop may need no records at all.
  if (hasRoom() && reader.isAtEnd() && !endsByCutOff())
    reader.expect(reader.source().end == Trace::End::Halted, "the trace ends early");
}

} // namespace coppice::pruning
