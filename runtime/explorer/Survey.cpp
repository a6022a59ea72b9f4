// Survey.cpp: a greedy choice, one function at a time.
#include "runtime/explorer/Survey.h"

#include "runtime/explorer/Corpus.h"

#include <llvm/ADT/DenseSet.h>

namespace coppice::explorer {
namespace {

constexpr size_t kSampleSize = 16;
constexpr size_t kMostCandidates = 200;

/// The least part of the remaining decisions that a choice must take away.
constexpr double kLeastSaving = 0.1;

/// The part of the targets that it may take away, for each part of the decisions.
constexpr double kTargetsPerSaving = 0.5;

} // namespace

Survey::Survey(Run &run, uint64_t seed) : run(run), random(seed) {
  std::vector<ktest::Test> tests;
  std::ranges::sample(run.recorder.discoveries(), std::back_inserter(tests), kSampleSize, random);
  for (ktest::Test &test : tests)
    sample.push_back(Seed{std::move(test), {}}.flatten(run.runner.objects(), run.options.inputs));
}

void Survey::addCandidates(std::span<const uint8_t> coverage) {
  for (uint32_t function = 0; function < run.program.functions.size(); ++function)
    if (llvm::any_of(coverage.subspan(run.program.functions[function].firstPoint,
                                      run.program.pointsOf(function).size()),
                     std::identity()) &&
        !(run.compass && run.compass->encloses(function)) &&
        !llvm::is_contained(candidates, function))
      candidates.push_back(function);
}

/// Whether the point is an uncovered side of a branch in a function that encloses a target.
bool Survey::leadsOn(uint32_t point) const {
  return run.coverage.wants(point) && run.compass->encloses(run.program.functionAt(point));
}

llvm::Expected<Survey::Measure> Survey::measure(const SkipRules &rules) {
  run.runner.setRules(rules);
  run.runner.setDetours({});
  Measure result;
  llvm::DenseSet<uint32_t> sides, checks;
  for (const std::vector<uint8_t> &input : sample) {
    if (run.clock.mustStop())
      break;
    ++run.paths.repeated;
    if (auto error = run.execute(input, 0))
      return error;
    const Path &path = run.runner.path();
    result.decisions += path.decisions.size();
    for (const Decision &decision : path.decisions) {
      if (decision.kind == abi::EventKind::Check && !run.compass)
        checks.insert(decision.site);
      for (uint32_t side = 0; side < run.program.sites[decision.site].sides; ++side)
        if (const uint32_t point = run.program.pointOf(decision.site, side);
            run.compass ? leadsOn(point) : run.coverage.wants(point))
          sides.insert(point);
    }
    if (!measured)
      addCandidates(path.coverage);
  }
  result.targets = sides.size() + checks.size();
  return result;
}

llvm::Error Survey::step() {
  SkipRules rules = chosen;
  if (measured) {
    rules.push_back({candidates.back(), 0});
    candidates.pop_back();
  }
  auto now = measure(rules);
  if (!now)
    return now.takeError();

  if (!std::exchange(measured, true)) {
    std::ranges::shuffle(candidates, random);
    candidates.resize(now->decisions == 0 ? 0 : std::min(candidates.size(), kMostCandidates));
    best = *now;
    return llvm::Error::success();
  }
  const double saving = 1 - static_cast<double>(now->decisions) / best.decisions;
  if (now->decisions != 0 && saving >= kLeastSaving &&
      now->targets >= best.targets * (1 - saving * kTargetsPerSaving) && !run.clock.mustStop()) {
    chosen = std::move(rules);
    best = *now;
  }
  return llvm::Error::success();
}

} // namespace coppice::explorer
