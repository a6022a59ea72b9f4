// TraceCheck.h: for --self-check, replays each path from where it leaves the one before, and audits
// all of its steps on its input.
#pragma once

#include "runtime/explorer/PathRunner.h"
#include "runtime/expr/Evaluator.h"
#include "runtime/expr/Importer.h"
#include "runtime/pruning/trace/Audit.h"
#include "runtime/pruning/trace/Replay.h"

namespace coppice::explorer {

class TraceCheck {
public:
  static llvm::Expected<std::unique_ptr<TraceCheck>> create(llvm::StringRef executor,
                                                            const Program &program);
  TraceCheck(const Program &program, pruning::Replay replay)
      : program(program), replay(std::move(replay)), audit(this->replay.history()) {}

  /// A path that cannot be replayed for a known reason, such as a loss or a bound, passes.
  bool passes(const Path &path, std::span<const uint8_t> input);

private:
  void rewindFor(const Path &path);

  const Program &program;
  pruning::Replay replay;
  pruning::Audit audit;
  expr::Context context;
  expr::Importer importer{context};
  expr::Evaluator evaluator;
  // Of the path that was replayed last.
  std::vector<Decision> decisions;
  uint64_t labelEpoch = 0;
};

} // namespace coppice::explorer
