// Recorder.cpp: classifies the ending of a path, and writes its files.
#include "runtime/explorer/Recorder.h"

#include "runtime/ktest/Invocation.h"

#include <llvm/Support/FormatVariadic.h>

namespace coppice::explorer {
namespace {

using abi::Ending;
using abi::Fault;

/// Paths that are cut off at one place keep this many tests, besides those that add coverage.
constexpr uint64_t kTestsPerCutOff = 8;

/// Only the twin checks what the C library does with a pointer. So this many of the tests that add
/// coverage and call it go to the twin, though they showed no fault.
constexpr unsigned kMostPrecautions = 64;

bool wasRefusedACall(const Path &path) {
  return llvm::any_of(path.losses,
                      [](const PathLoss &loss) { return loss.reason.starts_with(loss::kRefused); });
}

std::optional<Sighting> sightingOf(const abi::Outcome &outcome, llvm::StringRef cutOff,
                                   const ExploreOptions &options) {
  if (outcome.ending == Ending::Faulted)
    return Sighting{outcome.fault, outcome.site, outcome.caller,
                    outcome.site == 0 ? outcome.address : 0};
  if (cutOff == loss::kTimedOut && options.checkTimeout)
    return Sighting{Fault::Timeout, outcome.site, outcome.caller, 0};
  if (cutOff == loss::kOutOfMemory && options.checkOutOfMemory)
    return Sighting{Fault::OutOfMemory, outcome.site, outcome.caller, 0};
  return std::nullopt;
}

} // namespace

llvm::StringRef cutOffReason(const Path &path) {
  if (path.damaged)
    return loss::kDamaged;
  switch (path.outcome.ending) {
  case Ending::OutOfFuel: return loss::kUnfinished;
  case Ending::TimedOut: return path.abandoned() ? loss::kUnfinished : loss::kTimedOut;
  case Ending::OutOfMemory:
    return path.completion.kind == Completion::OutOfScratch ? loss::kOutOfScratch
                                                            : loss::kOutOfMemory;
  case Ending::TooLong: return loss::kTooLong;
  default: return {};
  }
}

Recorder::Recorder(const ExploreOptions &options, const Program &program, Coverage &coverage,
                   RunDirectory &directory, const Clock &clock, RunTwin runTwin,
                   std::span<const abi::SourceLine> targetLines)
    : options(options), program(program), coverage(coverage), directory(directory), clock(clock),
      runTwin(std::move(runTwin)), losses(program), found(program, coverage, options),
      sought(program, coverage, targetLines), visits(program) {}

ktest::Test Recorder::testOf(const PathRunner &runner) const {
  return ktest::makeTest(options.programName, options.arguments, options.environment,
                         options.inputs, runner.objectsOfPath());
}

llvm::Error Recorder::keep(const ktest::Test &test, std::string &file) {
  if (!file.empty())
    return llvm::Error::success();
  if (auto error = directory.addTest(test).moveInto(file))
    return error;
  tests.push_back({file, clock.seconds()});
  return llvm::Error::success();
}

void Recorder::addLoss(const PathLoss &loss) {
  // What a scout skips, the main tree explores.
  if (!(options.autoSkip && loss.reason.starts_with(loss::kSkipped)))
    losses.add(loss);
}

llvm::Expected<bool> Recorder::record(const PathRunner &runner) {
  const Path &path = runner.path();
  const abi::Outcome &outcome = path.outcome;
  postponedLatest = false;
  testsBefore = tests.size();
  for (const PathLoss &loss : path.losses)
    addLoss(loss);
  const Visits::Lines beforeFault = visits.add(path);
  if (outcome.ending == Ending::Discarded && !path.damaged)
    return false;

  const llvm::StringRef cutOff = cutOffReason(path);
  const std::optional<Sighting> sighting = sightingOf(outcome, cutOff, options);
  const bool clean = cutOff.empty() && !sighting;
  const bool adds = !path.damaged && coverage.isNew(path.coverage, clean);
  const auto reached =
      sought.newlyReached(path.damaged ? std::span<const uint8_t>() : path.coverage, beforeFault);
  const bool discovers = adds && coverage.isNew(path.coverage, /*clean=*/false);
  Loss *loss = clean || sighting ? nullptr : &losses.add({cutOff, outcome.site, outcome.caller});

  std::string file;
  // The first test is kept in any case: with --cover, no path may reach code that counts.
  if (adds || !reached.empty() || options.keepAll || tests.empty() ||
      (loss && loss->count <= kTestsPerCutOff))
    if (auto error = keep(testOf(runner), file))
      return error;
  sought.markReached(reached, file, clock.seconds());
  if (adds)
    coverage.add(path.coverage, clean);
  if (adds && clean && (options.autoSkip || options.pruning.policy != pruning::Policy::None))
    discovered.push_back(testOf(runner));
  if (loss && loss->test.empty())
    loss->test = file;

  if (adds && clean && outcome.unchecked != 0 && precautions < kMostPrecautions) {
    ++precautions;
    const Sighting possible{Fault::OutOfBounds, outcome.unchecked, outcome.unchecked, 0};
    Suspect suspect{possible, testOf(runner), file, wasRefusedACall(path), /*unseen=*/true};
    if (auto error = examine(suspect))
      return error;
  }

  // One sighting can stand for several bugs, as every leak is seen at the exit. So a path that is
  // new in any way goes to the twin too.
  if (!sighting || !(found.count(*sighting) || adds))
    return discovers;
  Suspect suspect{*sighting, testOf(runner), file, wasRefusedACall(path)};
  postponedLatest = outcome.far && !found.isConfirmed(*sighting);
  if (postponedLatest)
    postponed.push_back(std::move(suspect));
  else if (auto error = examine(suspect))
    return error;
  return discovers;
}

bool Recorder::endsInDoubt(const Path &path) const {
  const std::optional<Sighting> sighting = sightingOf(path.outcome, cutOffReason(path), options);
  return sighting && !found.isConfirmed(*sighting);
}

llvm::Error Recorder::settle() {
  for (Suspect &suspect : std::exchange(postponed, {}))
    if (!found.isConfirmed(suspect.sighting))
      if (auto error = examine(suspect))
        return error;
  return llvm::Error::success();
}

llvm::Error Recorder::examine(Suspect &suspect) {
  auto verdict = runTwin(suspect.test);
  if (!verdict)
    return verdict.takeError();
  if (suspect.refused && verdict->ending == twin::Ending::Faulted)
    twin::discardAfterRefusal(*verdict, "an earlier call");
  const bool cancelled = verdict->ending == twin::Ending::TimedOut && clock.interrupted();
  const bool real = !cancelled && found.shows(*verdict);
  // Only an access can have gone unseen; any other difference may come from confinement.
  const bool isBadAccess =
      real && (verdict->fault == Fault::OutOfBounds || verdict->fault == Fault::UseAfterFree);
  if ((suspect.unseen && !isBadAccess) ||
      (suspect.sighting.kind == Fault::Leak && verdict->ending == twin::Ending::Exited))
    return llvm::Error::success();
  if (real && suspect.sighting.site == 0)
    if (auto error = locateSignal(suspect, verdict->stack))
      return error;
  Bug *bug = real ? found.confirm(suspect.sighting, *verdict)
                  : found.reject(suspect.sighting,
                                 cancelled ? "the run was interrupted before the twin had finished"
                                           : "on the twin: " + twin::describe(*verdict));
  if (!bug)
    return llvm::Error::success();
  if (auto error = keep(suspect.test, suspect.file))
    return error;
  bug->test = suspect.file;
  bug->seconds = clock.seconds();
  if (!real)
    return llvm::Error::success();
  bug->report =
      llvm::formatv("bugs/bug{0,0+3}-{1}.txt", found.confirmed().size(), abi::nameOf(bug->kind));
  return directory.write(bug->report, reportOf(*bug, *verdict, suspect.test, directory.path()));
}

/// The outer frames stand at calls, which have set their points.
llvm::Error Recorder::locateSignal(Suspect &suspect, const twin::Stack &stack) {
  for (const twin::Frame &frame : stack)
    for (uint32_t file = 1; file < program.files.size(); ++file) {
      if (program.files[file].origin != abi::Origin::User ||
          program.fileName(file) != normalised(frame.file))
        continue;
      const auto reached = sought.newlyReached({}, visits.addFault({file, frame.line}));
      if (!reached.empty())
        if (auto error = keep(suspect.test, suspect.file))
          return error;
      sought.markReached(reached, suspect.file, clock.seconds());
      return llvm::Error::success();
    }
  return llvm::Error::success();
}

void Recorder::summarise(Summary &summary, const pruning::Graph *graph) const {
  summary.pruningOptions = options.pruning;
  summary.lines = coverage.lines();
  summary.branches = coverage.branches();
  summary.tests = tests;
  summary.bugs = found.confirmed();
  summary.losses = losses.ranked(coverage);
  found.addUnconfirmed(summary);
  if (sought.all().empty())
    listUnreachable(program, coverage, visits, summary);
  else
    judgeTargets(program, sought, visits, graph, summary);
}

} // namespace coppice::explorer
