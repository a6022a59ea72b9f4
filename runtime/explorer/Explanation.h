// Explanation.h: what --explain-pruning prints: where, under which condition, and which tests cover
// the rest.
#pragma once

#include "runtime/explorer/Run.h"
#include "runtime/pruning/facts/Learner.h"

namespace coppice::explorer {

// The scene is at the checkpoint of the decision.

/// With no fact, nothing wanted can be reached from there at all.
void explainCut(const Run &run, const pruning::Scene &scene, const Decision &decision,
                const pruning::Fact *fact);

void explainDrop(const Run &run, const pruning::Scene &scene, const Decision &decision,
                 const pruning::Fact &fact);

} // namespace coppice::explorer
