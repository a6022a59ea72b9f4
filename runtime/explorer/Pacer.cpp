// Pacer.cpp: after each turn of the pruned tree, decides how long the plain one runs.
#include "runtime/explorer/Pacer.h"

#include <algorithm>
#include <utility>

namespace coppice::explorer {

double Pacer::plainWorkPerPrunedWork(const Totals &pruned) {
  constexpr double kWhileLosing = 9, kWhileDiscovering = 3, kWhilePaying = 0.1;
  constexpr uint64_t kPatience = 3;
  const Totals start = std::exchange(before, pruned);
  const auto cost = static_cast<double>(pruned.pruningWork - start.pruningWork);
  const double plainWork = static_cast<double>(pruned.work - start.work) - cost;
  const auto paths = static_cast<double>(std::max<uint64_t>(pruned.paths - start.paths, 1));
  const bool pays = (pruned.savedPaths - start.savedPaths) * plainWork / paths > 2 * cost;
  losses = pays ? 0 : losses + 1;
  if (losses >= kPatience || (losses != 0 && start.work == 0))
    return kWhileLosing;
  // Saved paths lead to the end of the search, but a plain tree finds new code sooner.
  return work < 2 * workAtDiscovery ? kWhileDiscovering : kWhilePaying;
}

void Pacer::charge(uint64_t cost, bool discovered, const Totals &pruned) {
  work += cost;
  if (discovered)
    workAtDiscovery = work;
  left -= static_cast<int64_t>(cost);
  if (left > 0)
    return;
  const auto turn = static_cast<int64_t>(turnWork);
  if (!std::exchange(isPruning, !isPruning))
    left = turn;
  else
    left = static_cast<int64_t>(static_cast<double>(turn - left) * plainWorkPerPrunedWork(pruned));
}

} // namespace coppice::explorer
