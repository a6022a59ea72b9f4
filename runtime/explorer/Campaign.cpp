// Campaign.cpp: turns, limits and the summary.
#include "runtime/explorer/Campaign.h"

#include <malloc.h>
#include <unistd.h>

#include <fstream>

namespace coppice::explorer {
namespace {

constexpr uint64_t kWorkBetweenReliefs = 100'000;

/// A scout that has found nothing for this many turns makes way for another choice.
constexpr uint64_t kIdleTurns = 5;

/// After a scout that found nothing, the main tree alone does this part of the work so far.
constexpr uint64_t kWorkPerPause = 2;

/// Leaves out mapped files, which the kernel can drop.
uint64_t privateResidentBytes() {
  uint64_t size = 0, resident = 0, shared = 0;
  std::ifstream("/proc/self/statm") >> size >> resident >> shared;
  return (resident - shared) * sysconf(_SC_PAGESIZE);
}

} // namespace

llvm::Error Campaign::search(std::span<const Seed> seeds, const std::function<void()> &tick) {
  auto rules = rulesFor(run.program, run.options.skips);
  if (!rules)
    return rules.takeError();
  const Seed zeros;
  if (seeds.empty())
    seeds = {&zeros, 1};
  const bool prunes = run.code && run.code->replay;
  if (prunes && run.options.pruning.backOff)
    pruned.emplace(run, *rules, seeds, /*prunes=*/true);
  main.emplace(run, std::move(*rules), seeds, prunes && !pruned);
  enter(pruned ? &*pruned : &*main);

  std::optional<Stop> reason;
  while (!reason) {
    if (auto error = step())
      return error;
    tick();
    reason = reasonToStop();
  }
  dismissScout();
  // What waits in one tree, the other has explored if that is exhausted.
  if (*reason != Stop::Exhausted)
    for (std::optional<Party> *party : {&main, &pruned})
      if (*party)
        if (auto error = (*party)->explorer.recordUnfinished())
          return error;
  if (auto error = run.recorder.settle())
    return error;
  stop = *reason;
  return llvm::Error::success();
}

llvm::Error Campaign::step() {
  if (!pruned)
    return stepPlain();
  if (!(current && current->explorer.hasUrgentSides()) && pacer.prunes() != (current == &*pruned))
    enter(pacer.prunes() ? &*pruned : scout ? &*scout : &*main);

  const bool prunes = current == &*pruned;
  const uint64_t work = run.work, paths = run.paths.run;
  const size_t discoveries = run.recorder.discoveries().size();
  if (auto error = prunes ? step(*pruned) : stepPlain())
    return error;
  const Pruner &pruner = *pruned->explorer.pruning();
  pacer.charge({.isPruned = prunes,
                .work = run.work - work,
                .paths = run.paths.run - paths,
                .discovered = run.recorder.discoveries().size() != discoveries},
               {pruner.work(), pruner.savedPaths(), main->explorer.pendingCount()});
  return llvm::Error::success();
}

llvm::Error Campaign::stepPlain() {
  const bool isBusy = current && (current->explorer.hasUrgentSides() || !current->seeds.empty());
  if (run.options.autoSkip && !isBusy &&
      (run.work - turnStart >= run.limits.turnWork ||
       (current && current->known == run.recorder.discoveries().size() &&
        current->explorer.pendingCount() == 0)))
    nextTurn();
  return current ? step(*current) : stepSurvey();
}

llvm::Error Campaign::step(Party &party) {
  const uint64_t work = run.work;
  const size_t before = run.recorder.discoveries().size();
  const auto next = [&] {
    if (party.explorer.hasUrgentSides() || (party.seeds.empty() && party.known == before))
      return party.explorer.step();
    if (!party.seeds.empty())
      return party.explorer.start(std::exchange(party.seeds, party.seeds.subspan(1)).front(),
                                  party.known != before);
    return party.explorer.start({run.recorder.discoveries()[party.known++], {}}, /*novel=*/true);
  };
  if (auto error = next())
    return error;
  party.idleWork += run.work - work;
  if (const size_t now = run.recorder.discoveries().size(); now != before) {
    party.known = party.known == before ? now : party.known;
    party.found += now - before;
    party.idleWork = 0;
  }
  return party.explorer.hasUrgentSides() ? llvm::Error::success() : run.recorder.settle();
}

llvm::Error Campaign::stepSurvey() {
  if (auto error = survey->step())
    return error;
  if (!survey->done())
    return llvm::Error::success();
  if (!survey->choice().empty())
    scout.emplace(run, survey->choice(), std::span<const Seed>());
  else
    nextSurvey = run.work + run.work / kWorkPerPause;
  survey.reset();
  enter(scout ? &*scout : &*main);
  return llvm::Error::success();
}

void Campaign::enter(Party *party) {
  if (current)
    tally(run.program, current->rules, run.runner.skipCounts(), skipped);
  current = party;
  turnStart = run.work;
  run.runner.setRules(party ? party->rules : SkipRules());
}

void Campaign::nextTurn() {
  if (current == &*main) {
    if (!scout && !survey && run.work >= nextSurvey)
      survey.emplace(run, run.options.seed + surveys++);
    enter(scout ? &*scout : survey ? nullptr : current);
    if (current != &*main && current && current->known == run.recorder.discoveries().size() &&
        current->explorer.pendingCount() == 0)
      dismissScout();
  } else if (current && current->known == run.recorder.discoveries().size() &&
             (current->explorer.pendingCount() == 0 || isRecoveredTooOften() ||
              current->idleWork >= kIdleTurns * run.limits.turnWork)) {
    dismissScout();
  } else {
    enter(&*main);
  }
}

/// Whether nine tenths of what the current turn held back was logged after all.
bool Campaign::isRecoveredTooOften() const {
  uint64_t held = 0, recovered = 0;
  for (const abi::SkipCounts &counts : run.runner.skipCounts()) {
    held += counts.eventsHeld;
    recovered += counts.eventsRecovered;
  }
  return recovered > held - held / 10;
}

void Campaign::dismissScout() {
  if (current != &*main)
    enter(&*main);
  if (!scout)
    return;
  scout->explorer.addSolverStatistics(ofScouts.solver);
  if (scout->found >= bestFound) {
    bestFound = scout->found;
    ofScouts.skipList = spell(run.program, scout->rules);
  }
  nextSurvey = scout->found != 0 ? 0 : run.work + run.work / kWorkPerPause;
  scout.reset();
}

/// The tree that is nearest to its end.
const Campaign::Party &Campaign::leader() const {
  const auto rest = [](const Party &party) {
    return std::pair(!party.seeds.empty(), party.explorer.pendingCount());
  };
  return pruned && rest(*pruned) <= rest(*main) ? *pruned : *main;
}

std::optional<Stop> Campaign::reasonToStop() {
  if (run.recorder.goalReached())
    return Stop::GoalReached;
  if (leader().isExhausted() && !run.abandoned)
    return Stop::Exhausted;
  if (run.abandoned || run.clock.mustStop())
    return run.clock.interrupted() ? Stop::Interrupted : Stop::Time;
  if (run.options.maxPaths != 0 && run.paths.run >= run.options.maxPaths)
    return Stop::Paths;
  return relieveMemory() ? std::nullopt : std::optional(Stop::Memory);
}

bool Campaign::relieveMemory() {
  if (run.work < nextRelief)
    return true;
  nextRelief = run.work + kWorkBetweenReliefs;
  for (std::optional<Party> *party : {&main, &pruned, &scout})
    if (*party)
      (*party)->explorer.spill();
  if (privateResidentBytes() <= run.limits.explorerBytes)
    return true;
  dismissScout();
  main->explorer.releaseMemory();
  if (pruned)
    pruned->explorer.releaseMemory();
  malloc_trim(0);
  return privateResidentBytes() <= run.limits.explorerBytes;
}

Status Campaign::status() const {
  return {run.clock.seconds(),  run.paths.run,           leader().explorer.pendingCount(),
          run.coverage.lines(), run.coverage.branches(), run.recorder.bugs().confirmed()};
}

Summary Campaign::summary() const {
  Summary summary = ofScouts;
  summary.stop = stop;
  summary.seconds = run.clock.seconds();
  summary.paths = run.paths;
  summary.skipped = skipped;
  if (current)
    tally(run.program, current->rules, run.runner.skipCounts(), summary.skipped);
  summary.pruning = run.pruning;
  for (const std::optional<Party> *party : {&main, &pruned})
    if (*party)
      (*party)->explorer.summarise(summary);
  if (main)
    summary.openSides = leader().explorer.pendingCount();
  run.recorder.summarise(summary, run.code ? &run.code->flow.graph() : nullptr);
  return summary;
}

} // namespace coppice::explorer
