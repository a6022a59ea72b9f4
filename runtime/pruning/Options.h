// Options.h: what the user asks of pruning, and what it reports back.
#pragma once

#include <array>
#include <cstdint>

namespace coppice::pruning {

enum class Policy : uint8_t {
  None,
  Postcondition, ///< A fact is the weakest precondition of all that follows.
  Relevance,     ///< It pins the locations of the slice that leads to something wanted.
  All,           ///< It is the weakest precondition of that slice.
};

/// What pruning must keep.
enum class Goal : uint8_t { All, Coverage };

/// As the command line and summary.json spell them.
inline constexpr std::array kPolicyNames{"none", "postcondition", "relevance", "all"};
inline constexpr std::array kGoalNames{"all", "coverage"};

struct Options {
  Policy policy = Policy::All;
  Goal goal = Goal::All;
  bool backOff = true;
  bool explain = false;

  bool slices() const { return policy == Policy::Relevance || policy == Policy::All; }
};

struct Statistics {
  uint64_t pathsCut = 0;     ///< Paths whose rest was not added to the tree.
  uint64_t sidesDropped = 0; ///< Open sides that were closed with no run.
  uint64_t pathsPostponed = 0;
  uint64_t facts = 0; ///< All that were stored.
  uint64_t factsRefined = 0;
  uint64_t evictions = 0; ///< Times that the memory budget dropped the facts.
  double seconds = 0;
};

} // namespace coppice::pruning
