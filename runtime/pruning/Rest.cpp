// Rest.cpp: a call that was a waypoint stays one, so that later paths stop at the same ones.
#include "runtime/pruning/Rest.h"

namespace coppice::pruning {

std::optional<Rest> learnRest(Engine &engine, Position &position) {
  constexpr StepId kStepsBetween = 300;
  constexpr size_t kMostWaypoints = 64;
  const History &history = engine.scene.history;
  llvm::SmallVector<Checkpoint> passed;
  StepId latest = history.now();
  Checkpoint here{};
  const auto isWaypoint = [&](const Checkpoint &call) {
    here = call;
    return passed.size() < kMostWaypoints &&
           (call.time - latest >= kStepsBetween || engine.facts.isWorthAVisit(call));
  };

  Rest rest{};
  for (;; passed.push_back(here), latest = here.time) {
    const Replay::Stop stop = position.goOn(isWaypoint);
    if (stop == Replay::Stop::Broken)
      return std::nullopt;
    if ((rest.ended = stop == Replay::Stop::End) ||
        engine.scene.wants.isQuiet(here.instruction, here.frame))
      break;
    if (std::optional<Fact> known = engine.facts.match(here, /*savesSteps=*/true)) {
      rest.fact = std::move(*known);
      rest.fact.tests.clear();
      break;
    }
  }

  for (const Checkpoint &waypoint : llvm::reverse(passed)) {
    std::optional<Alternative> way = engine.learner.carryBack(rest.fact, rest.ended, waypoint.time);
    if (!way)
      return std::nullopt;
    position.goBackTo(waypoint);
    std::vector<Alternative> ways;
    ways.push_back(std::move(*way));
    std::optional<Fact> fact = engine.learner.join(std::move(ways));
    if (!fact)
      return std::nullopt;
    engine.facts.add(waypoint, *fact);
    rest = {std::move(*fact), false};
  }
  return rest;
}

} // namespace coppice::pruning
