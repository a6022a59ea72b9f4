// Pacer.cpp: the pruned tree runs while it has credit, and waits until it has enough for a turn.
#include "runtime/explorer/Pacer.h"

#include <algorithm>

namespace coppice::explorer {

double Pacer::credit(const Yield &yield) const {
  constexpr double kShare = 1.0 / 8;
  const double workOfPath =
      (prunedWork - static_cast<double>(yield.work)) / std::max(prunedPaths, 1.0);
  const double earned = kShare * std::max(plainWork, yield.savedPaths * workOfPath);
  return std::min(allowance + earned, ceiling) - prunedWork;
}

void Pacer::charge(const Step &step, const Yield &yield) {
  const auto cost = static_cast<double>(step.work);
  if (step.isPruned) {
    prunedWork += cost;
    prunedPaths += static_cast<double>(step.paths);
  } else {
    // Saved paths lead to the end of the search, but a plain tree finds new code sooner.
    constexpr double kWhileDiscovering = 1.0 / 4;
    plainWork += cost;
    ceiling += plainWork < 2 * workAtDiscovery ? kWhileDiscovering * cost : cost;
  }
  if (step.discovered)
    workAtDiscovery = plainWork;
  isPruning = credit(yield) > (isPruning ? 0 : allowance / 4);
}

} // namespace coppice::explorer
