// Validation.h: checks every index in the flow tables, which come from a file.
#pragma once

#include "runtime/pruning/flow/Graph.h"

namespace coppice::pruning {

bool areValidFlowTables(llvm::ArrayRef<uint32_t> words, ProgramSize size);

} // namespace coppice::pruning
