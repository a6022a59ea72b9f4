// CodeConstants.cpp: reduces constants to literals, symbols and opcodes on them.
#include "passes/transform/CodeConstants.h"

#include "passes/transform/Opcodes.h"

#include <llvm/IR/Module.h>

using namespace llvm;

namespace coppice {

using abi::Op;
using abi::Operand;

Operand CodeConstants::add(Op op, unsigned width, uint32_t a, uint32_t b, uint64_t value) {
  constants.push_back({value,
                       a & ~abi::kConstantOperand,
                       b & ~abi::kConstantOperand,
                       op,
                       static_cast<uint8_t>(width),
                       {}});
  return (constants.size() - 1) | abi::kConstantOperand;
}

Operand CodeConstants::literal(uint64_t value, unsigned width) {
  Operand &known = literals[{width, value}];
  if (known == 0)
    known = add(Op::Constant, width, 0, 0, value);
  return known;
}

Operand CodeConstants::unknown() { return add(Op::Constant, abi::kTooWide, 0); }

Operand CodeConstants::bits(const APInt &value) {
  const unsigned width = value.getBitWidth();
  if (width > abi::kMaxWidth)
    return unknown();
  if (value.isIntN(64))
    return literal(value.getZExtValue(), width);
  const Operand high = bits(value.extractBits(width - 64, 64));
  return add(Op::Concat, width, high, bits(value.trunc(64)));
}

Operand CodeConstants::expression(ConstantExpr &expression, const DataLayout &layout) {
  Constant *first = expression.getOperand(0);
  const unsigned width = widthOf(expression.getType());
  if (first->getType()->isVectorTy() || width > abi::kMaxWidth)
    return unknown();
  const Operand a = scalar(first, layout);
  if (const auto *address = dyn_cast<GEPOperator>(&expression)) {
    APInt offset(64, 0);
    return address->accumulateConstantOffset(layout, offset) ? add(Op::Add, 64, a, bits(offset))
                                                             : unknown();
  }
  if (expression.isCast() && widthOf(first->getType()) == width)
    return a;
  const std::optional<Op> op = opcodeOf(cast<Operator>(expression));
  if (!op)
    return unknown();
  return add(*op, width, a, expression.isCast() ? 0 : scalar(expression.getOperand(1), layout));
}

Operand CodeConstants::scalar(Constant *constant, const DataLayout &layout) {
  if (const Operand known = scalars.lookup(constant))
    return known;
  const Operand made = [&] {
    if (const auto *integer = dyn_cast<ConstantInt>(constant))
      return bits(integer->getValue());
    if (const auto *real = dyn_cast<ConstantFP>(constant))
      return bits(real->getValue().bitcastToAPInt());
    if (isa<ConstantPointerNull, UndefValue>(constant))
      return bits(APInt::getZero(widthOf(constant->getType())));
    if (auto *computed = dyn_cast<ConstantExpr>(constant))
      return expression(*computed, layout);
    if (!isa<GlobalValue, BlockAddress>(constant) || constant->isThreadDependent() ||
        constant->getType()->getPointerAddressSpace() != 0)
      return unknown();
    symbols.push_back(constant);
    return add(Op::Input, 64, symbols.size() - 1);
  }();
  return scalars[constant] = made;
}

void CodeConstants::append(Constant *constant, SmallVectorImpl<Operand> &leaves,
                           const DataLayout &layout) {
  const Type *type = constant->getType();
  if (!type->isVectorTy() && !type->isAggregateType()) {
    if (type->isSized())
      leaves.push_back(scalar(constant, layout));
    return;
  }
  const size_t end = leaves.size() + leafCount(type);
  for (unsigned index = 0; leaves.size() < end; ++index) {
    if (Constant *member = constant->getAggregateElement(index))
      append(member, leaves, layout);
    else
      leaves.push_back(unknown());
  }
}

void CodeConstants::emitSymbols(Module &module) const {
  LLVMContext &context = module.getContext();
  Constant *list = ConstantStruct::getAnon(
      {ConstantInt::get(Type::getInt64Ty(context), symbols.size()),
       ConstantArray::get(ArrayType::get(PointerType::getUnqual(context), symbols.size()),
                          symbols)});
  module.insertGlobalVariable(new GlobalVariable(list->getType(), /*isConstant=*/false,
                                                 GlobalValue::ExternalLinkage, list,
                                                 "__coppice_symbols"));
}

} // namespace coppice
