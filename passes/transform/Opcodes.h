// Opcodes.h: what LLVM's value instructions mean in terms of opcodes and leaves. The labels and the
// code tables both follow it.
#pragma once

#include "coppice/abi/Node.h"
#include "passes/transform/Labels.h"

#include <llvm/IR/Instructions.h>
#include <llvm/IR/Operator.h>

namespace coppice {

/// Of a scalar, or of one lane.
inline unsigned widthOf(const llvm::Type *type) {
  return type->isPtrOrPtrVectorTy() ? 64 : type->getScalarSizeInBits();
}

/// For arithmetic and for casts that change the bits.
std::optional<abi::Op> opcodeOf(const llvm::Operator &operation);
inline std::optional<abi::Op> opcodeOf(const llvm::Instruction &instruction) {
  return opcodeOf(llvm::cast<llvm::Operator>(instruction));
}

struct Comparison {
  abi::Op op;
  bool swapped;
  bool negated;
};
Comparison comparisonOf(llvm::CmpInst::Predicate predicate);

/// Whether the instruction only makes a value, by an operation that has an opcode.
bool canExpress(const llvm::Instruction &instruction);

/// Visits each variable index with its scale, and returns the sum of the constant parts.
uint64_t forEachIndex(const llvm::GetElementPtrInst &address,
                      llvm::function_ref<void(llvm::Value *index, uint64_t scale)> visit);

/// Whether each leaf of such a value is a leaf of an operand.
bool onlyMovesLeaves(const llvm::Instruction &instruction);

/// The leaves of such an instruction, given a list of them for each operand.
template <typename Leaf>
llvm::SmallVector<Leaf, 2> moveLeaves(const llvm::Instruction &instruction, auto leavesOf,
                                      Leaf undefined) {
  using namespace llvm;
  SmallVector<Leaf, 2> list = leavesOf(instruction.getOperand(0));
  const auto laneAt = [&](unsigned operand) {
    return cast<ConstantInt>(instruction.getOperand(operand))->getZExtValue();
  };
  if (const auto *extract = dyn_cast<ExtractValueInst>(&instruction)) {
    const unsigned first = firstLeaf(extract->getOperand(0)->getType(), extract->getIndices());
    return SmallVector<Leaf, 2>(ArrayRef(list).slice(first, leafCount(extract->getType())));
  }
  if (isa<ExtractElementInst>(instruction))
    return {list[laneAt(1)]};
  if (const auto *shuffle = dyn_cast<ShuffleVectorInst>(&instruction)) {
    append_range(list, leavesOf(shuffle->getOperand(1)));
    SmallVector<Leaf, 2> lanes;
    for (const int lane : shuffle->getShuffleMask())
      lanes.push_back(lane < 0 ? undefined : list[lane]);
    return lanes;
  }
  if (const auto *insert = dyn_cast<InsertValueInst>(&instruction))
    copy(leavesOf(insert->getOperand(1)),
         list.begin() + firstLeaf(insert->getType(), insert->getIndices()));
  else if (isa<InsertElementInst>(instruction))
    list[laneAt(2)] = leavesOf(instruction.getOperand(1)).front();
  return list;
}

} // namespace coppice
