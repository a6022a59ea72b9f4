#include "passes/analysis/Traits.h"

#include "passes/analysis/Bounds.h"
#include "passes/analysis/Control.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace coppice::analysis {
namespace {

using abi::Trait;

const Function *instrumentedCallee(const Instruction &instruction) {
  const auto *call = dyn_cast<CallBase>(&instruction);
  const Function *callee = call ? namedCallee(*call) : nullptr;
  return callee && hasBody(*callee) ? callee : nullptr;
}

uint32_t traitsOfCall(const CallBase &call) {
  const uint32_t traits = Trait::Call | (returnsTwice(call) ? Trait::ReturnsTwice : 0);
  if (instrumentedCallee(call))
    return traits | Trait::Direct;
  return namedCallee(call) || call.isInlineAsm() ? traits : traits | Trait::Fork | Trait::Faults;
}

uint32_t traitsOf(Instruction &instruction, Bounds &bounds) {
  if (isa<LoadInst, StoreInst, MemIntrinsic>(instruction))
    return bounds.isSafe(instruction) ? 0 : Trait::Faults;
  if (const auto *local = dyn_cast<AllocaInst>(&instruction))
    return local->isStaticAlloca() ? 0 : Trait::Faults;
  if (isa<CallBrInst, IndirectBrInst>(instruction))
    return Trait::Fork | Trait::Faults;
  if (const auto *call = dyn_cast<CallBase>(&instruction))
    return traitsOfCall(*call);
  switch (instruction.getOpcode()) {
  case Instruction::Br: return instruction.getNumSuccessors() > 1 ? Trait::Fork : 0;
  case Instruction::Switch: return Trait::Fork;
  case Instruction::Ret: return Trait::Return;
  case Instruction::Resume: return Trait::Throws | Trait::Unwinds;
  case Instruction::Unreachable:
  case Instruction::VAArg: return Trait::Faults;
  default: return 0;
  }
}

} // namespace

Traits::Traits(Module &module, const PointsTo &pointsTo, const Calls &calls,
               FunctionAnalysisManager &analyses) {
  for (Function &function : module)
    if (hasBody(function))
      addBody(function, analyses);
  addCalls(module, pointsTo, calls);
  addStops(module);
}

void Traits::addBody(Function &function, FunctionAnalysisManager &analyses) {
  Bounds bounds(function, analyses);
  for (Instruction &instruction : instructions(function))
    if (const uint32_t found = traitsOf(instruction, bounds))
      traits[&instruction] = found;
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> backEdges;
  FindFunctionBackedges(function, backEdges);
  for (const auto &[latch, header] : backEdges)
    traits[latch->getTerminator()] |= Trait::Repeats;
}

void Traits::addCalls(const Module &module, const PointsTo &pointsTo, const Calls &calls) {
  const Library library(module);
  for (const Instance &instance : drop_begin(pointsTo.instances)) {
    const uint32_t cycle = calls.cycleOf(calls.numberOf(instance.function));
    for (const Call &call : instance.calls) {
      uint32_t &found = traits[call.instruction];
      const Exits exits = calls.exitsOf(call);
      if (exits & kThrows)
        found |= Trait::Throws;
      if (calls.exitsPast(call) & kThrows)
        found |= Trait::Unwinds;
      // A longjmp backwards is a loop too.
      if (exits & kJumps)
        found |= Trait::Jumps | Trait::Repeats;
      for (const Function *native : call.natives)
        found |= library.hazardsOf(*call.instruction, native);
      for (const InstanceId target : call.targets)
        if (cycle != 0 &&
            cycle == calls.cycleOf(calls.numberOf(pointsTo.instances[target].function)))
          found |= Trait::Repeats | Trait::Faults;
    }
  }
}

/// Walks each function from its entry, and waits at a call until the callee is seen to return.
void Traits::addStops(const Module &module) {
  DenseSet<const Function *> returning;
  DenseSet<const BasicBlock *> seen;
  DenseMap<const Function *, SmallVector<const Instruction *, 2>> waiting;
  SmallVector<const Instruction *> worklist;
  const auto enter = [&](const BasicBlock *block) {
    if (seen.insert(block).second)
      worklist.push_back(&block->front());
  };
  for (const Function &function : module)
    if (hasBody(function))
      enter(&function.getEntryBlock());

  while (!worklist.empty()) {
    const Instruction *next = worklist.pop_back_val();
    if (const auto *invoke = dyn_cast<InvokeInst>(next))
      enter(invoke->getUnwindDest());
    const auto *call = dyn_cast<CallBase>(next);
    if (const Function *callee = instrumentedCallee(*next); callee && !returning.contains(callee))
      waiting[callee].push_back(next);
    else if (call && !callee && call->doesNotReturn())
      traits[next] |= Trait::Stops;
    else if (!next->isTerminator())
      worklist.push_back(next->getNextNode());
    else if (!isa<ReturnInst>(next))
      for_each(successors(next), enter);
    else if (returning.insert(next->getFunction()).second)
      append_range(worklist, std::exchange(waiting[next->getFunction()], {}));
  }
  for (const auto &[callee, stopped] : waiting)
    for (const Instruction *call : stopped)
      traits[call] |= Trait::Stops;
}

SmallVector<const BasicBlock *> Traits::successorsOf(const BasicBlock &block) const {
  const Instruction *last = block.getTerminator();
  if (isa<BranchInst>(last))
    return to_vector(reverse(successors(last)));
  if (const auto *invoke = dyn_cast<InvokeInst>(last); invoke && !(of(*last) & Trait::Throws))
    return {invoke->getNormalDest()};
  const SmallSetVector<const BasicBlock *, 8> distinct(succ_begin(last), succ_end(last));
  return to_vector_of<const BasicBlock *>(distinct);
}

} // namespace coppice::analysis
