// Bounds.h: proves that an access stays within a variable or a live local of its own frame.
// An index is bounded by its arithmetic, the branches before it, and the counts of its loops.
// Normalising has removed every promise that would let those analyses assume what they are to show.
#pragma once

#include <llvm/Analysis/StackLifetime.h>
#include <llvm/IR/ConstantRange.h>
#include <llvm/IR/PassManager.h>

namespace coppice::analysis {

class Bounds {
public:
  Bounds(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
  /// Drops LLVM's results, which watch the function's values.
  ~Bounds();

  /// For a load, a store, a copy or a fill.
  bool isSafe(llvm::Instruction &access);

private:
  bool holds(llvm::Instruction &access, llvm::Value *address, const llvm::ConstantRange &size,
             bool writes);
  /// 0 unless the object is known, and can be accessed there.
  uint64_t sizeOf(const llvm::Value &object, const llvm::Instruction &access, bool writes);
  llvm::ConstantRange rangeOf(llvm::Value &value, llvm::Instruction &user, unsigned depth = 0);

  llvm::Function &function;
  llvm::FunctionAnalysisManager &analyses;
  /// A longjmp is an edge that LLVM's analyses do not see.
  const bool canBeReentered;
  llvm::SmallVector<const llvm::AllocaInst *> locals;
  std::optional<llvm::StackLifetime> lifetimes;
};

} // namespace coppice::analysis
