// Tracker.h: walks one function and adds the code that keeps labels beside its values.
// Tracker.cpp has the walk and control flow, TrackMemory.cpp accesses and locals,
// TrackCalls.cpp the calling convention for labels, and TraceHooks.cpp what only traces need.
#pragma once

#include "passes/transform/CallKinds.h"
#include "passes/transform/Expressions.h"
#include "passes/transform/Instrument.h"

#include <llvm/IR/InstVisitor.h>

namespace coppice {

class Tracker : public llvm::InstVisitor<Tracker> {
public:
  Tracker(llvm::Function &function, Program &program, FunctionSites &sites);

  void track(llvm::ArrayRef<llvm::Instruction *> original);

  // Control flow, and all that has no opcode.
  void visitInstruction(llvm::Instruction &instruction);
  void visitPHINode(llvm::PHINode &phi);
  void visitBranchInst(llvm::BranchInst &branch);
  void visitSwitchInst(llvm::SwitchInst &choice);
  void visitIndirectBrInst(llvm::IndirectBrInst &jump);

  // Memory.
  void visitLoadInst(llvm::LoadInst &load);
  void visitStoreInst(llvm::StoreInst &store);
  void visitMemSetInst(llvm::MemSetInst &fill);
  void visitMemTransferInst(llvm::MemTransferInst &copy);
  void visitAllocaInst(llvm::AllocaInst &local);
  void visitIntrinsicInst(llvm::IntrinsicInst &call);
  void visitLandingPadInst(llvm::LandingPadInst &pad);
  void visitResumeInst(llvm::ResumeInst &resume);

  // Calls.
  void visitCallBase(llvm::CallBase &call);
  void visitReturnInst(llvm::ReturnInst &exit);

private:
  void completePhis();
  void trackCheck(llvm::CallBase &check);
  /// Makes each feasible value of a code address a side of its own.
  void trackTarget(llvm::Value *target, llvm::Instruction &user);
  /// Reports the loss of each of the labels that is set.
  void loseLabels(llvm::ArrayRef<llvm::Value *> lost, llvm::Instruction &where,
                  const llvm::Twine &reason);
  void loseOperands(llvm::Instruction &instruction, const llvm::Twine &reason);

  /// Nonzero unless the bytes are accessible and concrete, and all of `operands` are 0.
  llvm::Value *needsHook(llvm::Instruction &access, uint64_t size,
                         llvm::ArrayRef<llvm::Value *> operands);
  llvm::Value *makeLocal(const llvm::Value &source, llvm::Value *size, llvm::Value *sizeLabel,
                         llvm::Align alignment, llvm::Instruction &where);
  void releaseLocals();

  void receiveArguments();
  void sendArguments(llvm::CallBase &call, const llvm::Function *callee);
  /// `tracked` says at run time whether the callee left labels; null means that it did.
  void receiveResults(llvm::CallBase &call, llvm::Value *tracked);
  /// Adds a true tail call, taken unless something would remain to be done after the call.
  void tryTailCall(llvm::CallBase &call, const llvm::Function *callee, llvm::Value *tracked);
  void trackIndirectCall(llvm::CallBase &call);
  void trackOpaqueCall(llvm::CallBase &call, const llvm::Function *callee);
  void trackAssembly(llvm::CallBase &call);
  void enterOpaqueCode(llvm::CallBase &call, bool retains, const llvm::Twine &reason);
  void moveAfter(llvm::CallBase &call);

  llvm::Value *orIsSet(llvm::Value *label, llvm::GlobalVariable *flag);
  void whileTracing(llvm::function_ref<void()> emit);
  void noteLeaves(llvm::Value *value);
  // The builder stands after the instruction.
  void noteResult(llvm::Instruction &instruction);
  void noteArrival(llvm::Instruction &instruction);
  void noteSystemCall(llvm::CallBase &call, const SystemCall &request);
  void noteEntry();
  void noteArgumentList(llvm::CallBase &start);

  llvm::Function &function;
  Program &program;
  const RuntimeSymbols &runtime;
  FunctionSites &sites;
  Labels labels;
  Expressions expressions;
  llvm::IRBuilder<> builder;

  llvm::SmallVector<llvm::PHINode *> phis;
  llvm::SmallVector<llvm::Instruction *> replaced; ///< Erased after the walk.
  llvm::Value *calledWithLabels = nullptr;         ///< Null unless the function is a callback.
  llvm::Value *depthAtEntry = nullptr;             ///< Null unless the function makes locals.
};

/// Where a call puts its arguments from `fixedCount` on: an array of abi::VariadicSlot.
llvm::Constant *describeVariadicArguments(llvm::CallBase &call, unsigned fixedCount);

} // namespace coppice
