// TargetLines.h: finds the lines of the program that --target and --target-diff name.
#pragma once

#include "runtime/explorer/Explore.h"
#include "runtime/explorer/Program.h"

#include <llvm/Support/raw_ostream.h>

namespace coppice::explorer {

/// Each line has code, and comes once. The result is empty only if the run is not directed. An
/// error offers the files or the lines that the user may have meant.
llvm::Expected<std::vector<abi::SourceLine>>
findTargetLines(const Program &program, const ExploreOptions &options, llvm::raw_ostream &notices);

} // namespace coppice::explorer
