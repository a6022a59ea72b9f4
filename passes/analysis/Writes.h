// Writes.h: every location whose bytes each instruction of each instance may change.
//
// ModRef says what a call's effects mean to its caller. Pruning follows real bytes, so here the
// scopes of locals count, and so does what discarded output does to its stream and to errno. The
// kernel's state goes by the inputs' location, which far less code writes than errno's.
#pragma once

#include "passes/analysis/ModRef.h"

#include <map>

namespace coppice::analysis {

class Writes {
public:
  struct Write {
    const llvm::Instruction *instruction;
    uint32_t set;
  };

  Writes(const llvm::Module &module, const PointsTo &pointsTo, const Calls &calls,
         const ModRef &modRef);

  /// An instruction may come more than once.
  llvm::ArrayRef<Write> of(InstanceId instance) const { return writes[instance]; }
  /// Each is sorted, and none is empty.
  llvm::ArrayRef<std::vector<Location>> sets() const { return distinct; }

  /// When a caller counts its writes. An absurd request for memory fails in any run.
  static abi::Matters relevanceOf(const Instance &instance);

private:
  void add(const llvm::Instruction &instruction, uint32_t set);
  uint32_t intern(std::vector<Location> locations);
  void addScopes(const llvm::Function &function, const PointsTo &pointsTo, const ModRef &modRef);

  static constexpr uint32_t kEmpty = UINT32_MAX;

  std::vector<std::vector<Write>> writes;
  std::vector<std::vector<Location>> distinct;
  std::map<std::vector<Location>, uint32_t> numbers;
};

struct WritesAnalysis : llvm::AnalysisInfoMixin<WritesAnalysis> {
  using Result = Writes;
  static Result run(llvm::Module &module, llvm::ModuleAnalysisManager &analyses) {
    return {module, analyses.getResult<PointsToAnalysis>(module),
            analyses.getResult<CallsAnalysis>(module), analyses.getResult<ModRefAnalysis>(module)};
  }
  static inline llvm::AnalysisKey Key;
};

} // namespace coppice::analysis
