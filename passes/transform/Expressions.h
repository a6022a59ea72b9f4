// Expressions.h: computes the labels of the instructions that only make a value.
//
// A run of them shares one test, so concrete code pays one branch and makes no call:
//
//   %s = add i32 %a, %b            %s = add i32 %a, %b
//   %c = icmp ult i32 %s, 9   =>   %c = icmp ult i32 %s, 9
//                                  if (%a.label | %b.label) {
//                                    %s.label = __coppice_binary(Add, %a.label, %a, %b.label, %b)
//                                    %c.label = __coppice_binary(Ult, %s.label, %s, 0, 9)
//                                  }
#pragma once

#include "passes/transform/Labels.h"
#include "passes/transform/RuntimeSymbols.h"

#include <llvm/ADT/SetVector.h>

namespace coppice {

class Expressions {
public:
  Expressions(Labels &labels, const RuntimeSymbols &runtime) : labels(labels), runtime(runtime) {}

  /// Adds the instruction to the run. Its labels exist after the next `flush`.
  void add(llvm::Instruction &instruction);
  bool isWaitingForOperandOf(const llvm::Instruction &instruction) const;
  void flush(llvm::Instruction &before);

  /// The label of `count * scale`, an unsigned product of 64 bits, where the builder stands.
  llvm::Value *scaledLabel(llvm::IRBuilderBase &builder, llvm::Value *count, uint64_t scale);

private:
  struct Operand {
    llvm::Value *label;
    llvm::Value *bits;
  };

  LabelList moveLabels(const llvm::Instruction &instruction) const;
  LabelList computeLabels(llvm::IRBuilderBase &builder, llvm::Instruction &instruction);
  llvm::Value *laneLabel(llvm::IRBuilderBase &builder, llvm::Instruction &instruction,
                         unsigned lane);
  llvm::Value *addressLabel(llvm::IRBuilderBase &builder, llvm::GetElementPtrInst &address);
  Operand operand(llvm::IRBuilderBase &builder, llvm::Value *value, unsigned lane);
  /// Calls a hook whose last parameters are `a` and `b`.
  llvm::Value *callWithPair(llvm::IRBuilderBase &builder, llvm::Function *hook,
                            llvm::ArrayRef<llvm::Value *> first, Operand a, Operand b);

  Labels &labels;
  const RuntimeSymbols &runtime;
  llvm::SmallSetVector<llvm::Instruction *, 16> run;
};

} // namespace coppice
