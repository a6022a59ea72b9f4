// PrunerTimer.h: charges the time and the work of one call to pruning.
#pragma once

#include "runtime/explorer/Pruner.h"

namespace coppice::explorer {

class Pruner::Timer {
public:
  explicit Timer(Pruner &pruner) : pruner(pruner) {}
  Timer(const Timer &) = delete;
  Timer &operator=(const Timer &) = delete;

  ~Timer() {
    pruner.statistics.seconds += pruner.run.clock.seconds() - start;
    pruner.spent += pruner.position.takeWork() + pruner.engine->takeWork() + 1;
    pruner.run.work += pruner.spent - spentBefore;
  }

private:
  Pruner &pruner;
  double start = pruner.run.clock.seconds();
  uint64_t spentBefore = pruner.spent;
};

} // namespace coppice::explorer
