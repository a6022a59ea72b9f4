// Predictions.h: carries the static analyses into the executor: their tables, and the origin of
// each object. Only a program with a skippable function, or in the checking mode, gets the tables.
//
// An origin reaches the allocator in a variable, which each wrapper passes on:
//
//   %p = call ptr @xmalloc(i64 8)   =>   store i32 17, ptr @__coppice_origin
//                                        %p = call ptr @xmalloc(i64 8)
#pragma once

#include "passes/transform/RuntimeSymbols.h"
#include "passes/transform/TableBuilder.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/IR/PassManager.h>

namespace coppice {

namespace analysis {
struct PointsTo;
class Calls;
class ModRef;
class Slices;
} // namespace analysis

class Predictions {
public:
  /// The module is lowered, and not yet instrumented.
  Predictions(llvm::Module &module, llvm::ModuleAnalysisManager &analyses,
              const RuntimeSymbols &runtime);

  /// Whether the executor may want to see the access even when it is concrete.
  bool isWatched(const llvm::Instruction &access) const;

  uint32_t originOf(const llvm::Value &source) const;

  /// Precedes the hook that makes the local for an alloca or a struct argument.
  void announceLocal(llvm::IRBuilderBase &builder, const llvm::Value &source, abi::SiteId site);

  /// Follows the tracking of the function that `tables` has last begun.
  void finishFunction(llvm::Function &function, bool isCallback, const TableBuilder &tables);

  void emit(llvm::Module &module, uint32_t siteCount) const;

private:
  using Pairs = std::vector<std::pair<uint32_t, uint32_t>>;

  llvm::BitVector watchedLocations() const;
  void noteAccesses();
  void passOrigins(llvm::Function &function, bool isCallback) const;

  const RuntimeSymbols &runtime;
  bool checks;
  const analysis::PointsTo *pointsTo = nullptr;
  const analysis::Calls *calls = nullptr;
  const analysis::ModRef *modRef = nullptr;
  const analysis::Slices *slices = nullptr; ///< Null unless a function is skippable.

  // Instructions are erased on the way, so these know them by their Numbering.
  llvm::BitVector watched;
  Pairs sites, reads, writes;
};

} // namespace coppice
