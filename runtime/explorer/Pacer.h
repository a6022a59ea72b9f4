// Pacer.h: shares the work between the pruned tree and a plain one, so that pruning pays for
// itself. Either tree can finish the search.
//
// What the plain tree has done, and what the pruned one has saved, are both less than a plain
// search takes in all. The pruned tree may spend an eighth of the larger, so that is the most it
// can lose.
#pragma once

#include <cstdint>

namespace coppice::explorer {

class Pacer {
public:
  /// One step of either tree.
  struct Step {
    bool isPruned;
    uint64_t work;
    uint64_t paths;
    bool discovered; ///< It covered something new.
  };

  /// All that pruning has done so far.
  struct Yield {
    uint64_t work = 0; ///< The part of its tree's work that a plain tree would not do.
    double savedPaths = 0;
  };

  /// The pruned tree starts with this much work for free, so a short search needs no other.
  explicit Pacer(uint64_t allowance) : allowance(static_cast<double>(allowance)) {}

  bool prunes() const { return isPruning; }

  void charge(const Step &step, const Yield &yield);

private:
  double credit(const Yield &yield) const;

  double allowance;
  bool isPruning = true;
  double plainWork = 0, prunedWork = 0, prunedPaths = 0;
  double workAtDiscovery = 0;
  double ceiling = 3 * allowance; ///< On the pruned tree's work, whatever that saves.
};

} // namespace coppice::explorer
