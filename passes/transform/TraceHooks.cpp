// TraceHooks.cpp: the hooks that serve only the trace. They record what a replay of the code tables
// cannot compute, and where control comes back from opaque code.
//
//   %r = fadd x86_fp80 %a, %b   =>   %r = fadd x86_fp80 %a, %b
//                                    if (__coppice_tracing) __coppice_note(bits of %r)
#include "passes/transform/CodeTables.h"
#include "passes/transform/Opcodes.h"
#include "passes/transform/Tracker.h"

using namespace llvm;

namespace coppice {

Value *Tracker::orIsSet(Value *label, GlobalVariable *flag) {
  Value *isSet = loadVariable(builder, flag);
  return isa<Constant>(label) ? isSet : builder.CreateOr(isSet, label);
}

void Tracker::whileTracing(function_ref<void()> emit) {
  emitRarely(builder, loadVariable(builder, runtime.tracing), emit);
}

void Tracker::noteLeaves(Value *value) {
  Type *type = value->getType();
  if (type->isAggregateType()) {
    const unsigned count =
        type->isArrayTy() ? type->getArrayNumElements() : type->getStructNumElements();
    for (unsigned index = 0; index < count; ++index)
      noteLeaves(builder.CreateExtractValue(value, index));
    return;
  }
  const unsigned width = widthOf(type);
  for (unsigned lane = 0; lane < leafCount(type); ++lane) {
    Value *zero = builder.getInt64(0);
    Value *bits = width == 0 ? zero : laneBits(builder, value, lane);
    callHook(builder, runtime.note, {bits, width > 64 ? builder.CreateLShr(bits, 64) : zero});
  }
}

void Tracker::noteResult(Instruction &instruction) {
  if (!instruction.use_empty())
    whileTracing([&] { noteLeaves(&instruction); });
}

void Tracker::noteArrival(Instruction &instruction) {
  if (const auto *call = dyn_cast<CallBase>(&instruction); call && call->doesNotReturn())
    return;
  callHook(builder, runtime.arrive, {builder.getInt32(program.code.idOf(instruction))});
  if (!instruction.use_empty())
    noteLeaves(&instruction);
}

void Tracker::noteSystemCall(CallBase &call, const SystemCall &request) {
  whileTracing([&] {
    Value *none = ConstantPointerNull::get(builder.getPtrTy());
    Value *result = builder.CreateSExt(&call, builder.getInt64Ty());
    callHook(builder, runtime.consult,
             {result, request.name ? request.name : none, request.answer ? request.answer : none,
              request.answer && request.size == 0 ? result : builder.getInt64(request.size)});
  });
}

void Tracker::noteEntry() {
  whileTracing([&] {
    callHook(builder, runtime.begin,
             {builder.getInt32(program.code.numberOf(function)), calledWithLabels});
    for (Argument &argument : function.args())
      if (!argument.use_empty() && !argument.hasByValAttr())
        noteLeaves(&argument);
  });
}

void Tracker::noteArgumentList(CallBase &start) {
  moveAfter(start);
  whileTracing([&] {
    noteLeaves(builder.CreateAlignedLoad(ArrayType::get(builder.getInt64Ty(), 3),
                                         start.getArgOperand(0), Align(1)));
  });
}

} // namespace coppice
