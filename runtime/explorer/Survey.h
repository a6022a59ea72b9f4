// Survey.h: chooses calls to skip, by trying each function that a sample of the tests enters.
//
// A choice is kept if it takes many decisions off the sample's paths, and few of the targets: the
// checks, and the decisions that have an uncovered side. So one that is nearly always recovered is
// not, and nor is one that is needed to reach what is still wanted.
// In a directed run, no function that encloses a target is tried, and only the uncovered sides in
// such functions must stay.
#pragma once

#include "runtime/explorer/Run.h"
#include "runtime/explorer/Skips.h"

#include <random>

namespace coppice::explorer {

class Survey {
public:
  /// Surveys with other seeds try the functions in another order, and so choose differently.
  Survey(Run &run, uint64_t seed);

  /// Runs the sample once. It leaves the runner with rules of its own.
  llvm::Error step();

  bool done() const { return measured && candidates.empty(); }
  const SkipRules &choice() const { return chosen; }

private:
  struct Measure {
    uint64_t decisions = 0;
    uint64_t targets = 0; ///< The distinct checks and uncovered sides among them.
  };

  llvm::Expected<Measure> measure(const SkipRules &rules);
  void addCandidates(std::span<const uint8_t> coverage);
  bool leadsOn(uint32_t point) const;

  Run &run;
  std::mt19937_64 random;
  std::vector<std::vector<uint8_t>> sample;
  std::vector<uint32_t> candidates;
  SkipRules chosen;
  Measure best;
  bool measured = false;
};

} // namespace coppice::explorer
