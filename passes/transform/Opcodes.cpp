// Opcodes.cpp: maps LLVM's value instructions to opcodes.
#include "passes/transform/Opcodes.h"

#include <llvm/IR/GetElementPtrTypeIterator.h>

using namespace llvm;

namespace coppice {

using abi::Op;

namespace {

bool hasOpcodes(const Type *type, bool mixesWithFloats) {
  type = type->getScalarType();
  if (type->isIntegerTy())
    return type->getIntegerBitWidth() <= (mixesWithFloats ? 64 : abi::kMaxWidth);
  return type->isPointerTy() || type->isFloatTy() || type->isDoubleTy();
}

bool rearranges(const Instruction &instruction) {
  return isa<BitCastInst, FreezeInst, ExtractValueInst, InsertValueInst, ExtractElementInst,
             InsertElementInst, ShuffleVectorInst>(instruction);
}

} // namespace

std::optional<Op> opcodeOf(const Operator &operation) {
  switch (operation.getOpcode()) {
  case Instruction::Add: return Op::Add;
  case Instruction::Sub: return Op::Sub;
  case Instruction::Mul: return Op::Mul;
  case Instruction::UDiv: return Op::UDiv;
  case Instruction::SDiv: return Op::SDiv;
  case Instruction::URem: return Op::URem;
  case Instruction::SRem: return Op::SRem;
  case Instruction::And: return Op::And;
  case Instruction::Or: return Op::Or;
  case Instruction::Xor: return Op::Xor;
  case Instruction::Shl: return Op::Shl;
  case Instruction::LShr: return Op::LShr;
  case Instruction::AShr: return Op::AShr;
  case Instruction::FAdd: return Op::FAdd;
  case Instruction::FSub: return Op::FSub;
  case Instruction::FMul: return Op::FMul;
  case Instruction::FDiv: return Op::FDiv;
  case Instruction::SExt: return Op::SExt;
  case Instruction::FPExt:
  case Instruction::FPTrunc: return Op::FConvert;
  case Instruction::SIToFP: return Op::SToF;
  case Instruction::UIToFP: return Op::UToF;
  case Instruction::FPToSI: return Op::FToS;
  case Instruction::ZExt:
  case Instruction::Trunc:
  case Instruction::PtrToInt:
  case Instruction::IntToPtr:
    return widthOf(operation.getType()) < widthOf(operation.getOperand(0)->getType()) ? Op::Extract
                                                                                      : Op::ZExt;
  default: return std::nullopt;
  }
}

Comparison comparisonOf(CmpInst::Predicate predicate) {
  if (CmpInst::isFPPredicate(predicate))
    return {predicate == CmpInst::FCMP_OEQ ? Op::FEq : Op::FLt, false, false};
  if (ICmpInst::isEquality(predicate))
    return {Op::Eq, false, predicate == CmpInst::ICMP_NE};
  return {CmpInst::isSigned(predicate) ? Op::Slt : Op::Ult,
          ICmpInst::isGT(predicate) || ICmpInst::isLE(predicate),
          CmpInst::isNonStrictPredicate(predicate)};
}

bool canExpress(const Instruction &instruction) {
  if (rearranges(instruction))
    return true;
  const Type *type = instruction.getType();
  if (isa<SelectInst>(instruction))
    return !type->isAggregateType() && widthOf(type) <= abi::kMaxWidth;
  if (isa<GetElementPtrInst>(instruction))
    return type->isPointerTy() && all_of(instruction.operands(), [](const Value *index) {
             return widthOf(index->getType()) <= 64;
           });
  if (const auto *test = dyn_cast<FCmpInst>(&instruction);
      test && !is_contained({CmpInst::FCMP_OEQ, CmpInst::FCMP_OLT}, test->getPredicate()))
    return false;
  if (!isa<CmpInst>(instruction) && !opcodeOf(instruction))
    return false;
  const Type *from = instruction.getOperand(0)->getType();
  const bool hasFloats = type->isFPOrFPVectorTy() || from->isFPOrFPVectorTy();
  return hasOpcodes(type, hasFloats) && hasOpcodes(from, hasFloats);
}

uint64_t forEachIndex(const GetElementPtrInst &address,
                      function_ref<void(Value *index, uint64_t scale)> visit) {
  const DataLayout &layout = address.getDataLayout();
  uint64_t constant = 0;
  for (auto step = gep_type_begin(address); step != gep_type_end(address); ++step) {
    const auto *number = dyn_cast<ConstantInt>(step.getOperand());
    if (StructType *record = step.getStructTypeOrNull())
      constant += layout.getStructLayout(record)->getElementOffset(number->getZExtValue());
    else if (number)
      constant += number->getSExtValue() * step.getSequentialElementStride(layout);
    else
      visit(step.getOperand(), step.getSequentialElementStride(layout));
  }
  return constant;
}

bool onlyMovesLeaves(const Instruction &instruction) {
  if (isa<PtrToIntInst, IntToPtrInst>(instruction))
    return widthOf(instruction.getType()) == widthOf(instruction.getOperand(0)->getType());
  if (const auto *address = dyn_cast<GetElementPtrInst>(&instruction))
    return address->hasAllZeroIndices();
  return rearranges(instruction);
}

} // namespace coppice
