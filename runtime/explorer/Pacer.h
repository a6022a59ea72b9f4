// Pacer.h: shares the work between the pruned tree and a plain one, so that pruning pays for
// itself. Either tree can finish the search.
//
// The pruned tree may spend a sixth of the least that the plain one is known to need, which is
// all that it can lose. It may go on past that while it saves twice what it costs.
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

  /// How the trees stand after it.
  struct Outlook {
    uint64_t pruningWork = 0; ///< The part of the pruned tree's work that a plain one would not do.
    double savedPaths = 0;
    uint64_t plainSides = 0; ///< Those that wait in the plain tree.
  };

  /// The pruned tree starts with this much work for free, so a short search needs no other.
  explicit Pacer(uint64_t allowance) : allowance(static_cast<double>(allowance)) {}

  bool prunes() const { return isPruning; }

  void charge(const Step &step, const Outlook &outlook);

private:
  double credit(const Outlook &outlook) const;

  double allowance;
  bool isPruning = true;
  double plainWork = 0, plainSteps = 0;
  double prunedWork = 0, prunedPaths = 0;
  double workAtDiscovery = 0;
  double ceiling = 3 * allowance; ///< On the pruned tree's work, whatever that saves.
};

} // namespace coppice::explorer
