// FlowTables.h: gathers the flow tables of abi/Flow.h, and lays them out in their section.
#pragma once

#include "coppice/abi/Flow.h"
#include "passes/analysis/TableData.h"
#include "passes/transform/CodeNumbering.h"

namespace coppice {

class FlowTables {
public:
  /// The module is lowered, and not yet instrumented.
  FlowTables(llvm::Module &module, llvm::ModuleAnalysisManager &analyses,
             const CodeNumbering &numbering);

  /// Follows the tracking of a function, which may have erased some of `original`.
  void addSites(llvm::ArrayRef<llvm::Instruction *> original, const FunctionSites &sites,
                const TableBuilder &tables);

  void emit(llvm::Module &module, uint32_t siteCount);

private:
  void addCode(llvm::Module &module, llvm::ModuleAnalysisManager &analyses);
  void addInstances(llvm::Module &module, llvm::ModuleAnalysisManager &analyses);

  const CodeNumbering &numbering;
  analysis::OwnedTables<abi::FlowTable> data;
};

} // namespace coppice
