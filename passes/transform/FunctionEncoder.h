// FunctionEncoder.h: turns one lowered function into operations of the code tables. A replay takes
// from the trace just what the Tracker's hooks put there, so the two must treat each instruction
// alike. FunctionEncoder.cpp has values and control flow, and EncodeCalls.cpp the calls.
//
//   %c = icmp ne i32 %a, 7   =>   scratch = Eq(a, 7)
//                                 c = Xor(scratch, 1)
#pragma once

#include "passes/transform/CodeTables.h"
#include "passes/transform/Labels.h"

#include <llvm/IR/InstVisitor.h>

namespace coppice {

class FunctionEncoder : public llvm::InstVisitor<FunctionEncoder> {
public:
  FunctionEncoder(CodeTables &tables, llvm::Function &function);
  void encode(bool isCallback);

  void visitInstruction(llvm::Instruction &instruction);
  void visitPHINode(llvm::PHINode &) {}
  void visitFenceInst(llvm::FenceInst &) {}
  void visitLoadInst(llvm::LoadInst &load);
  void visitStoreInst(llvm::StoreInst &store);
  void visitAllocaInst(llvm::AllocaInst &local);
  void visitBranchInst(llvm::BranchInst &branch);
  void visitSwitchInst(llvm::SwitchInst &choice);
  void visitIndirectBrInst(llvm::IndirectBrInst &jump);

  void visitMemSetInst(llvm::MemSetInst &fill);
  void visitMemTransferInst(llvm::MemTransferInst &copy);
  void visitIntrinsicInst(llvm::IntrinsicInst &call);
  void visitCallBase(llvm::CallBase &call);
  void visitReturnInst(llvm::ReturnInst &exit);
  void visitResumeInst(llvm::ResumeInst &resume);
  void visitLandingPadInst(llvm::LandingPadInst &pad);

private:
  using Leaves = llvm::SmallVector<abi::Operand, 2>;

  /// An instruction gets its registers when it is first asked about.
  Leaves leavesOf(llvm::Value *value);
  abi::Operand scalarOf(llvm::Value *value) { return leavesOf(value).front(); }
  void addRegisters(llvm::Type *type);

  /// The reference lasts until the next one is added.
  abi::Operation &add(abi::Action action, uint32_t a = 0, uint32_t b = 0, uint32_t c = 0);
  abi::Operation &addWithList(abi::Action action, llvm::User::op_range list, uint32_t a = 0);
  /// Makes the latest operation define the current instruction, if anything uses that.
  void defineResults();
  abi::Operand compute(uint32_t target, abi::Op op, unsigned width, abi::Operand a,
                       abi::Operand b = 0, abi::Operand c = 0);
  uint32_t addEdge(llvm::BasicBlock *destination);
  abi::Operation &addSides(abi::Action action, abi::Operand a,
                           llvm::ArrayRef<llvm::BasicBlock *> destinations);

  void encodeLane(llvm::Instruction &instruction, unsigned lane);
  void encodeAddress(llvm::GetElementPtrInst &address);
  void encodeCall(llvm::CallBase &call);
  void encodePrimitive(llvm::CallBase &call, llvm::StringRef name);
  void encodeEmptyAssembly(llvm::CallBase &call);
  void addCall(abi::Action action, llvm::CallBase &call, uint32_t a = 0);

  CodeTables &tables;
  llvm::Function &function;
  const Labels labels;
  const uint32_t firstRegister;
  llvm::DenseMap<const llvm::Value *, Leaves> leaves;
  llvm::SmallVector<const llvm::BasicBlock *> destinations; ///< Of the function's edges.
  llvm::Instruction *current = nullptr;
  bool hasBegun = false; ///< The current instruction has an operation.
};

} // namespace coppice
