// FunctionEncoder.cpp: the operations for values, accesses and branches.
#include "passes/transform/FunctionEncoder.h"

#include "passes/transform/Opcodes.h"

#include <llvm/ADT/PostOrderIterator.h>

using namespace llvm;

namespace coppice {

using abi::Action;
using abi::Op;
using abi::Operand;

FunctionEncoder::FunctionEncoder(CodeTables &tables, Function &function)
    : tables(tables), function(function), labels(function), firstRegister(tables.registers.size()) {
}

void FunctionEncoder::encode(bool isCallback) {
  const auto registerCount = [&] { return uint32_t(tables.registers.size() - firstRegister); };
  const uint32_t firstOperation = tables.operations.size();
  const uint32_t firstEdge = tables.edges.size();
  tables.registers.insert(tables.registers.end(), abi::kScratchRegisters, 64);
  for (Argument &argument : function.args())
    for (const Operand leaf : leavesOf(&argument))
      if (argument.hasByValAttr() || argument.use_empty())
        tables.registers[firstRegister + leaf] =
            argument.hasByValAttr() ? abi::kCopiedParameter : abi::kUnusedParameter;
  const uint32_t parameterCount = registerCount() - abi::kScratchRegisters;

  DenseMap<const BasicBlock *, uint32_t> starts;
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function)) {
    starts[block] = tables.operations.size();
    for (Instruction &instruction : *block) {
      current = &instruction;
      hasBegun = false;
      if (!canExpress(instruction))
        visit(instruction);
      else if (onlyMovesLeaves(instruction))
        leaves.try_emplace(
            &instruction,
            moveLeaves(
                instruction, [&](Value *operand) { return leavesOf(operand); },
                tables.constants.literal(0, std::clamp(widthOf(instruction.getType()), 1U, 128U))));
      else if (auto *address = dyn_cast<GetElementPtrInst>(&instruction))
        encodeAddress(*address);
      else
        for (unsigned lane = 0; lane < leafCount(instruction.getType()); ++lane)
          encodeLane(instruction, lane);
    }
  }
  for (const auto &[index, destination] : enumerate(destinations))
    tables.edges[firstEdge + index].operation = starts.at(destination);
  tables.functions.push_back({tables.numbering.of(function.getEntryBlock()), firstOperation,
                              firstRegister, registerCount(), parameterCount, isCallback,
                              makesLocals(function), function.isVarArg(), 0});
}

void FunctionEncoder::addRegisters(Type *type) {
  if (type->isStructTy()) {
    for (Type *member : type->subtypes())
      addRegisters(member);
  } else if (type->isArrayTy()) {
    for (uint64_t index = 0; index < type->getArrayNumElements(); ++index)
      addRegisters(type->getArrayElementType());
  } else {
    const unsigned width = widthOf(type);
    tables.registers.insert(tables.registers.end(), leafCount(type),
                            width == 0 || width > abi::kMaxWidth ? abi::kTooWide : width);
  }
}

FunctionEncoder::Leaves FunctionEncoder::leavesOf(Value *value) {
  if (auto *constant = dyn_cast<Constant>(value)) {
    Leaves list;
    tables.constants.append(constant, list, function.getDataLayout());
    return list;
  }
  const auto [entry, isNew] = leaves.try_emplace(value);
  if (isNew) {
    const uint32_t first = tables.registers.size() - firstRegister;
    addRegisters(value->getType());
    append_range(entry->second, seq(first, first + leafCount(value->getType())));
  }
  return entry->second;
}

abi::Operation &FunctionEncoder::add(Action action, uint32_t a, uint32_t b, uint32_t c) {
  const uint8_t flags = std::exchange(hasBegun, true) ? 0 : abi::kBegins;
  return tables.operations.emplace_back(
      abi::Operation{action, Op::Constant, 0, flags, tables.idOf(*current), 0, 0, a, b, c, 0});
}

abi::Operation &FunctionEncoder::addWithList(Action action, User::op_range list, uint32_t a) {
  const uint32_t first = tables.operands.size();
  for (Value *member : list)
    append_range(tables.operands, leavesOf(member));
  return add(action, a, first, tables.operands.size() - first);
}

void FunctionEncoder::defineResults() {
  if (current->use_empty() || leafCount(current->getType()) == 0)
    return;
  tables.operations.back().target = scalarOf(current);
  tables.operations.back().results = leafCount(current->getType());
}

Operand FunctionEncoder::compute(uint32_t target, Op op, unsigned width, Operand a, Operand b,
                                 Operand c) {
  abi::Operation &operation = add(Action::Compute, a, b, c);
  operation.op = op;
  operation.width = width;
  operation.target = target;
  operation.results = 1;
  return target;
}

void FunctionEncoder::encodeLane(Instruction &instruction, unsigned lane) {
  SmallVector<Operand, 3> operands;
  for (Value *operand : instruction.operands())
    operands.push_back(leavesOf(operand)[operand->getType()->isVectorTy() ? lane : 0]);
  operands.resize(3);
  const uint32_t target = leavesOf(&instruction)[lane];
  const auto *test = dyn_cast<CmpInst>(&instruction);
  if (!test) {
    compute(target, opcodeOf(instruction).value_or(Op::Ite), widthOf(instruction.getType()),
            operands[0], operands[1], operands[2]);
    return;
  }
  const auto [op, swapped, negated] = comparisonOf(test->getPredicate());
  compute(negated ? 0 : target, op, 1, operands[swapped], operands[!swapped]);
  if (negated)
    compute(target, Op::Xor, 1, 0, tables.constants.literal(1, 1));
}

void FunctionEncoder::encodeAddress(GetElementPtrInst &address) {
  constexpr uint32_t kSum = 0, kTerm = 1;
  Operand sum = scalarOf(address.getPointerOperand());
  const uint64_t constant = forEachIndex(address, [&](Value *index, uint64_t scale) {
    Operand term = scalarOf(index);
    if (widthOf(index->getType()) < 64)
      term = compute(kTerm, Op::SExt, 64, term);
    if (scale != 1)
      term = compute(kTerm, Op::Mul, 64, term, tables.constants.literal(scale));
    sum = compute(kSum, Op::Add, 64, sum, term);
  });
  if (constant != 0 || !hasBegun)
    compute(kSum, Op::Add, 64, sum, tables.constants.literal(constant));
  tables.operations.back().target = scalarOf(&address);
}

void FunctionEncoder::visitInstruction(Instruction &instruction) {
  if (instruction.isTerminator() || instruction.mayReadOrWriteMemory()) {
    add(Action::Unsupported);
  } else if (!instruction.use_empty()) {
    addWithList(Action::Derive, instruction.operands());
    defineResults();
  }
}

void FunctionEncoder::visitLoadInst(LoadInst &load) {
  if (load.getPointerAddressSpace() != 0)
    return visitInstruction(load);
  add(Action::Load, scalarOf(load.getPointerOperand())).width = widthOf(load.getType());
  defineResults();
}

void FunctionEncoder::visitStoreInst(StoreInst &store) {
  if (store.getPointerAddressSpace() != 0)
    return visitInstruction(store);
  const Operand address = scalarOf(store.getPointerOperand());
  add(Action::Store, address, scalarOf(store.getValueOperand())).width =
      widthOf(store.getValueOperand()->getType());
}

void FunctionEncoder::visitAllocaInst(AllocaInst &local) {
  const uint64_t size = local.getDataLayout().getTypeAllocSize(local.getAllocatedType());
  const Operand count = scalarOf(local.getArraySize());
  add(Action::Local, count, tables.constants.literal(size));
  defineResults();
}

uint32_t FunctionEncoder::addEdge(BasicBlock *destination) {
  const uint32_t firstPhi = tables.phis.size();
  for (PHINode &phi : destination->phis()) {
    const Leaves sources = leavesOf(phi.getIncomingValueForBlock(current->getParent()));
    for (const auto &[target, source] : zip_equal(leavesOf(&phi), sources))
      tables.phis.push_back({tables.idOf(phi), target, source});
  }
  destinations.push_back(destination);
  tables.edges.push_back({tables.numbering.of(*destination), 0, firstPhi,
                          static_cast<uint32_t>(tables.phis.size() - firstPhi)});
  return tables.edges.size() - 1;
}

abi::Operation &FunctionEncoder::addSides(Action action, Operand a, ArrayRef<BasicBlock *> sides) {
  const uint32_t first = tables.edges.size();
  for (BasicBlock *side : sides)
    addEdge(side);
  return add(action, a, first, sides.size());
}

void FunctionEncoder::visitBranchInst(BranchInst &branch) {
  if (branch.isUnconditional()) {
    addSides(Action::Goto, 0, {branch.getSuccessor(0)});
    return;
  }
  Value *condition = branch.getCondition();
  addSides(Action::Branch, scalarOf(condition), {branch.getSuccessor(1), branch.getSuccessor(0)})
      .flags |= labels.mayBeSymbolic(condition) ? 0 : abi::kUntraced;
}

void FunctionEncoder::visitSwitchInst(SwitchInst &choice) {
  if (widthOf(choice.getCondition()->getType()) > 64)
    return visitInstruction(choice);
  tables.switches[tables.idOf(choice)] = tables.operations.size();
  addSides(Action::Switch, scalarOf(choice.getCondition()), sidesOf(choice).getArrayRef());
}

void FunctionEncoder::visitIndirectBrInst(IndirectBrInst &jump) {
  const uint32_t first = tables.operands.size();
  SmallVector<BasicBlock *> sides;
  for (BasicBlock *side : jump.successors())
    if (side->hasAddressTaken()) {
      sides.push_back(side);
      tables.operands.push_back(scalarOf(BlockAddress::get(side)));
    }
  addSides(Action::Jump, scalarOf(jump.getAddress()), sides).d = first;
}

} // namespace coppice
