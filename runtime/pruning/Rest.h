// Rest.h: the fact for the rest of a path, after its last decision.
//
// Most paths end alike, in a message and the exit handlers. So that stretch is cut at some calls,
// its *waypoints*, which get facts as checkpoints do. A path is replayed only as far as the first
// waypoint that has a fact for it.
#pragma once

#include "runtime/pruning/Engine.h"
#include "runtime/pruning/Position.h"

namespace coppice::pruning {

struct Rest {
  Fact fact;  ///< It holds where the replay is left.
  bool ended; ///< The path ends there.
};

/// Goes on from the present. The engine's premises must be all of the path's constraints.
std::optional<Rest> learnRest(Engine &engine, Position &position);

} // namespace coppice::pruning
