// Recorder.h: decides what each finished path leaves behind: coverage, a test, a bug or a loss.
// Coverage counts only what a written test reaches, and a bug only what the twin has shown.
#pragma once

#include "runtime/explorer/Bugs.h"
#include "runtime/explorer/Clock.h"
#include "runtime/explorer/Losses.h"
#include "runtime/explorer/RunDirectory.h"
#include "runtime/explorer/Verdicts.h"

#include <functional>

namespace coppice::explorer {

using RunTwin = std::function<llvm::Expected<twin::Verdict>(const ktest::Test &)>;

/// The loss for a path that did not run to its end; empty if it did.
llvm::StringRef cutOffReason(const Path &path);

class Recorder {
public:
  Recorder(const ExploreOptions &options, const Program &program, Coverage &coverage,
           RunDirectory &directory, const Clock &clock, RunTwin runTwin,
           std::span<const abi::SourceLine> targetLines = {});

  /// Records the runner's latest path. Returns whether it reached code that no path had.
  llvm::Expected<bool> record(const PathRunner &runner);

  /// Whether the latest path's fault waits for settle(), so that a nearer one can be tried first.
  bool justPostponed() const { return postponedLatest; }

  /// Whether the path ends in a fault that the twin has not shown. Another way there may show it.
  bool endsInDoubt(const Path &path) const;
  llvm::Error settle();

  void addLoss(const PathLoss &loss);
  bool hasLoss(const PathLoss &loss) const { return losses.contains(loss); }

  /// The number of the latest path's test, from 1, if it was kept.
  std::optional<uint32_t> latestTest() const {
    return tests.size() > testsBefore ? std::optional<uint32_t>(tests.size()) : std::nullopt;
  }

  llvm::StringRef testFile(uint32_t number) const { return tests[number - 1].file; }

  const Bugs &bugs() const { return found; }
  const Targets &targets() const { return sought; }

  /// Whether the run has what --stop-at-bug or its targets asked for.
  bool goalReached() const { return found.goalReached() || sought.allReached(); }

  /// For the other trees, the tests that added coverage and ended normally.
  std::span<const ktest::Test> discoveries() const { return discovered; }

  /// Fills in the coverage, the tests, the bugs, the losses and the verdicts. It needs the stop.
  void summarise(Summary &summary, const pruning::Graph *graph) const;

private:
  struct Suspect {
    Sighting sighting;
    ktest::Test test;
    std::string file;    ///< Empty until the test is written.
    bool refused;        ///< Confinement made a call fail before the fault, as it will in the twin.
    bool unseen = false; ///< The executor saw no fault, but could not have seen this one.
  };

  ktest::Test testOf(const PathRunner &runner) const;
  llvm::Error keep(const ktest::Test &test, std::string &file);
  llvm::Error examine(Suspect &suspect);
  llvm::Error locateSignal(Suspect &suspect, const twin::Stack &stack);

  const ExploreOptions &options;
  const Program &program;
  Coverage &coverage;
  RunDirectory &directory;
  const Clock &clock;
  RunTwin runTwin;
  Losses losses;
  Bugs found;
  Targets sought;
  Visits visits;
  std::vector<TestEntry> tests;
  std::vector<ktest::Test> discovered;
  std::vector<Suspect> postponed;
  size_t testsBefore = 0; ///< The latest path.
  bool postponedLatest = false;
  unsigned precautions = 0;
};

} // namespace coppice::explorer
