// Pacer.h: shares the work between the pruned tree and a plain one, so that pruning pays for
// itself. Either tree can finish the search. Where pruning loses, it gets only a small share.
#pragma once

#include <cstdint>

namespace coppice::explorer {

class Pacer {
public:
  /// All that the pruned tree has done so far.
  struct Totals {
    uint64_t work = 0;
    uint64_t pruningWork = 0; ///< The part of that which a plain tree would not do.
    uint64_t paths = 0;
    double savedPaths = 0;
  };

  /// The pruned tree starts, and a short search is over before the other gets a turn.
  explicit Pacer(uint64_t turnWork) : turnWork(turnWork), left(static_cast<int64_t>(turnWork)) {}

  bool prunes() const { return isPruning; }

  /// Tells what a step of the present tree cost, and whether it covered something new.
  void charge(uint64_t work, bool discovered, const Totals &pruned);

private:
  double plainWorkPerPrunedWork(const Totals &pruned);

  uint64_t turnWork;
  int64_t left;
  bool isPruning = true;
  Totals before;       ///< At the start of the pruned tree's turn.
  uint64_t losses = 0; ///< Its turns in a row that did not pay.
  uint64_t work = 0;
  uint64_t workAtDiscovery = 0;
};

} // namespace coppice::explorer
