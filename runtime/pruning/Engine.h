// Engine.h: the parts of pruning that hold expressions, put together for one policy.
// A new one is needed whenever their context is cleared.
#pragma once

#include "runtime/pruning/Options.h"
#include "runtime/pruning/facts/FactStore.h"

namespace coppice::pruning {

struct Engine {
  /// It serves inputs of up to `inputLimit` bytes.
  Engine(const Options &options, const History &history, Wants &wants, expr::Context &context,
         solver::Solver &solver, SwitchSites switchSites, uint32_t inputLimit,
         Statistics &statistics)
      : epoch(context.epoch()), inputLimit(inputLimit), variables(context, inputLimit),
        state(history, context, variables), premises(context, solver),
        scene{history, context, variables, state, premises, wants},
        learner(scene,
                options.policy == Policy::Relevance ? Pinning::Everything : Pinning::Addresses,
                std::move(switchSites)),
        facts(scene, options.backOff, statistics) {}

  uint64_t takeWork() { return premises.takeWork() + learner.takeWork() + facts.takeWork(); }

  const uint64_t epoch;
  const uint32_t inputLimit;
  Variables variables;
  State state;
  Premises premises;
  const Scene scene;
  Learner learner;
  FactStore facts;
};

} // namespace coppice::pruning
