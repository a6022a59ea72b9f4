// Expressions.cpp: calls the hooks that build expressions.
#include "passes/transform/Expressions.h"

#include "passes/transform/Opcodes.h"

#include <optional>

using namespace llvm;

namespace coppice {
namespace {

using abi::Op;

Value *shape(IRBuilderBase &builder, Op op, unsigned width, unsigned from, unsigned detail = 0) {
  return builder.getInt32(static_cast<uint32_t>(abi::makeShape(op, width, from, detail)));
}

/// The hooks that build expressions do not stop the optimiser from moving the program's accesses.
CallInst *leavingMemoryAlone(CallInst *call) {
  call->setOnlyAccessesInaccessibleMemory();
  return call;
}

} // namespace

void Expressions::add(Instruction &instruction) {
  if (onlyMovesLeaves(instruction) && !isWaitingForOperandOf(instruction))
    labels.set(&instruction, moveLabels(instruction));
  else
    run.insert(&instruction);
}

bool Expressions::isWaitingForOperandOf(const Instruction &instruction) const {
  return any_of(instruction.operands(),
                [&](Value *operand) { return run.contains(dyn_cast<Instruction>(operand)); });
}

void Expressions::flush(Instruction &before) {
  LabelList inputs;
  for (const Instruction *member : run)
    for (const Value *operand : member->operands())
      append_range(inputs, labels.of(operand));

  IRBuilder<> builder(&before);
  Value *any = anyLabel(builder, inputs);
  BasicBlock *concrete = before.getParent();
  BasicBlock *symbolic = emitRarely(builder, any, [&] {
    for (Instruction *member : run)
      labels.set(member,
                 onlyMovesLeaves(*member) ? moveLabels(*member) : computeLabels(builder, *member));
  });
  for (Instruction *member : run) {
    if (!symbolic)
      break;
    LabelList merged = labels.of(member);
    for (Value *&label : merged) {
      if (isa<Constant>(label))
        continue;
      PHINode *phi = builder.CreatePHI(label->getType(), 2);
      phi->addIncoming(labels.concrete(), concrete);
      phi->addIncoming(label, symbolic);
      label = phi;
    }
    labels.set(member, merged);
  }
  run.clear();
}

LabelList Expressions::moveLabels(const Instruction &instruction) const {
  return moveLeaves<Value *>(
      instruction, [&](const Value *operand) { return labels.of(operand); }, labels.concrete());
}

LabelList Expressions::computeLabels(IRBuilderBase &builder, Instruction &instruction) {
  if (auto *address = dyn_cast<GetElementPtrInst>(&instruction))
    return {addressLabel(builder, *address)};
  LabelList list;
  for (unsigned lane = 0; lane < leafCount(instruction.getType()); ++lane)
    list.push_back(laneLabel(builder, instruction, lane));
  return list;
}

Expressions::Operand Expressions::operand(IRBuilderBase &builder, Value *value, unsigned lane) {
  return {labels.of(value)[value->getType()->isVectorTy() ? lane : 0],
          laneBits(builder, value, lane)};
}

Value *Expressions::callWithPair(IRBuilderBase &builder, Function *hook, ArrayRef<Value *> first,
                                 Operand a, Operand b) {
  const bool isWide = a.bits->getType()->getIntegerBitWidth() > 64;
  if (isWide)
    for (const auto &[slot, bits] : enumerate(std::array{a.bits, b.bits}))
      storeVariable(builder,
                    builder.CreateTrunc(builder.CreateLShr(bits, 64), builder.getInt64Ty()),
                    runtime.high, slot);
  SmallVector<Value *> arguments(first);
  arguments.append({a.label, a.bits, b.label, b.bits});
  CallInst *call = callHook(builder, hook, arguments);
  return isWide ? call : leavingMemoryAlone(call);
}

Value *Expressions::laneLabel(IRBuilderBase &builder, Instruction &instruction, unsigned lane) {
  const unsigned width = widthOf(instruction.getType());
  const unsigned from = widthOf(instruction.getOperand(0)->getType());
  const std::optional<Op> op = opcodeOf(instruction);
  if (isa<CastInst>(instruction) && op)
    return leavingMemoryAlone(
        callHook(builder, runtime.convert,
                 {shape(builder, *op, width, from), labels.of(instruction.getOperand(0))[lane]}));

  Operand a = operand(builder, instruction.getOperand(0), lane);
  Operand b = operand(builder, instruction.getOperand(1), lane);
  if (op)
    return callWithPair(builder, runtime.binary, {shape(builder, *op, width, from)}, a, b);
  if (const auto *test = dyn_cast<CmpInst>(&instruction)) {
    const Comparison comparison = comparisonOf(test->getPredicate());
    if (comparison.swapped)
      std::swap(a, b);
    return callWithPair(builder, runtime.binary,
                        {shape(builder, comparison.op, 1, from, comparison.negated)}, a, b);
  }
  Value *selectShape = builder.CreateSelect(a.bits, shape(builder, Op::Ite, width, width, 1),
                                            shape(builder, Op::Ite, width, width, 0));
  return callWithPair(builder, runtime.choose, {selectShape, a.label}, b,
                      operand(builder, instruction.getOperand(2), lane));
}

Value *Expressions::addressLabel(IRBuilderBase &builder, GetElementPtrInst &address) {
  Operand current = operand(builder, address.getPointerOperand(), 0);
  const auto advance = [&](Value *indexLabel, Value *index, uint64_t scale) {
    Value *indexShape = shape(builder, Op::Offset, 64, widthOf(index->getType()));
    index = builder.CreateSExt(index, builder.getInt64Ty());
    current.label = leavingMemoryAlone(callHook(
        builder, runtime.index,
        {indexShape, current.label, current.bits, indexLabel, index, builder.getInt64(scale)}));
    current.bits =
        builder.CreateAdd(current.bits, builder.CreateMul(index, builder.getInt64(scale)));
  };

  // Constant parts come last, so that a symbolic index starts from the pointer as it was given.
  const uint64_t constant = forEachIndex(address, [&](Value *index, uint64_t scale) {
    advance(labels.ofScalar(index), index, scale);
  });
  if (constant != 0)
    advance(labels.concrete(), builder.getInt64(constant), 1);
  return current.label;
}

Value *Expressions::scaledLabel(IRBuilderBase &builder, Value *count, uint64_t scale) {
  Value *label = labels.ofScalar(count);
  if (isa<Constant>(label))
    return label;
  if (const unsigned from = widthOf(count->getType()); from < 64)
    label = callHook(builder, runtime.convert, {shape(builder, Op::ZExt, 64, from), label});
  return callWithPair(builder, runtime.binary, {shape(builder, Op::Mul, 64, 64)}, {label, count},
                      {labels.concrete(), builder.getInt64(scale)});
}

} // namespace coppice
