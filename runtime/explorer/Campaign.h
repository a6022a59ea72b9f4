// Campaign.h: the loop of a run. It gives each tree its turn, and decides when to stop.
//
// The main tree skips what --skip names, and can exhaust the search. With --skip auto it
// skips nothing, and takes turns with a survey, or with a scout: a tree that skips what the latest
// survey chose. With pruning, a pruned tree that skips what the main one does takes turns with
// those, and can exhaust the search too. Each tree takes in the tests that the others have found.
#pragma once

#include "runtime/explorer/Explorer.h"
#include "runtime/explorer/Pacer.h"
#include "runtime/explorer/Progress.h"
#include "runtime/explorer/Survey.h"

namespace coppice::explorer {

class Campaign {
public:
  explicit Campaign(Run &run) : run(run) {}

  /// Searches until a reason to stop, calling `tick` between steps. After an error the summary
  /// still holds what was found.
  llvm::Error search(std::span<const Seed> seeds, const std::function<void()> &tick);

  Status status() const;
  Summary summary() const;

private:
  struct Party {
    Party(Run &run, SkipRules rules, std::span<const Seed> seeds, bool prunes = false)
        : rules(std::move(rules)), explorer(run, !this->rules.empty(), prunes), seeds(seeds) {}

    bool isExhausted() const { return seeds.empty() && explorer.pendingCount() == 0; }

    SkipRules rules;
    Explorer explorer;
    std::span<const Seed> seeds; ///< Those that it has yet to run.
    size_t known = 0;            ///< The recorder's discoveries that it has made or taken in.
    size_t found = 0;            ///< Those that it made.
    uint64_t idleWork = 0;       ///< Since the latest of them.
  };

  llvm::Error step();
  llvm::Error stepPlain();
  llvm::Error step(Party &party);
  llvm::Error stepSurvey();
  void enter(Party *party);
  void nextTurn();
  void dismissScout();
  bool isRecoveredTooOften() const;
  std::optional<Stop> reasonToStop();
  const Party &leader() const;
  bool relieveMemory();

  Run &run;
  std::optional<Party> main; ///< With --no-back-off, it is the one that prunes.
  std::optional<Party> pruned;
  std::optional<Party> scout;
  std::optional<Survey> survey;
  Party *current = nullptr; ///< Null during a survey's turn.
  Pacer pacer{run.limits.pruningAllowance};
  uint64_t turnStart = 0;
  uint64_t surveys = 0;
  uint64_t nextSurvey = 0; ///< The work at which it is due.
  uint64_t nextRelief = 0; ///< The work at which memory is looked at again.

  Stop stop = Stop::Error;
  Summary ofScouts;                     ///< Their solver's statistics, and the best one's choice.
  size_t bestFound = 0;                 ///< That scout's discoveries.
  std::vector<SkippedFunction> skipped; ///< Up to the current turn.
};

} // namespace coppice::explorer
