// Traits.h: the abi::Traits of each instruction, and the successors of each block.
#pragma once

#include "coppice/abi/Flow.h"
#include "passes/analysis/Calls.h"

namespace coppice::analysis {

class Traits {
public:
  Traits(llvm::Module &module, const PointsTo &pointsTo, const Calls &calls,
         llvm::FunctionAnalysisManager &analyses);

  /// All but abi::Trait::SidePoints.
  uint32_t of(const llvm::Instruction &instruction) const { return traits.lookup(&instruction); }
  /// In the order of the flow tables. A landing pad follows only a call that can throw.
  llvm::SmallVector<const llvm::BasicBlock *> successorsOf(const llvm::BasicBlock &block) const;

private:
  void addCalls(const llvm::Module &module, const PointsTo &pointsTo, const Calls &calls);
  void addBody(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
  void addStops(const llvm::Module &module);

  llvm::DenseMap<const llvm::Instruction *, uint32_t> traits;
};

struct TraitsAnalysis : llvm::AnalysisInfoMixin<TraitsAnalysis> {
  using Result = Traits;
  static Result run(llvm::Module &module, llvm::ModuleAnalysisManager &analyses) {
    return {module, analyses.getResult<PointsToAnalysis>(module),
            analyses.getResult<CallsAnalysis>(module),
            analyses.getResult<llvm::FunctionAnalysisManagerModuleProxy>(module).getManager()};
  }
  static inline llvm::AnalysisKey Key;
};

} // namespace coppice::analysis
