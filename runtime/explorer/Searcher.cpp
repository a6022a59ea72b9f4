// Searcher.cpp: the plain orders, and the default mix.
#include "runtime/explorer/Searcher.h"

#include <queue>
#include <random>

namespace coppice::explorer {
namespace {

class DepthFirst final : public Searcher {
public:
  void add(const Candidate &candidate) override { stack.push_back(candidate.id); }

  SideId pick() override { return stack.empty() ? 0 : stack.pop_back_val(); }

private:
  llvm::SmallVector<SideId, 0> stack;
};

class BreadthFirst final : public Searcher {
public:
  void add(const Candidate &candidate) override {
    queue.emplace(candidate.side.ordinal, arrivals++, candidate.id);
  }

  SideId pick() override {
    if (queue.empty())
      return 0;
    const SideId id = std::get<2>(queue.top());
    queue.pop();
    return id;
  }

private:
  using Entry = std::tuple<uint32_t, uint32_t, SideId>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  uint32_t arrivals = 0;
};

class Random final : public Searcher {
public:
  explicit Random(uint64_t seed) : random(seed) {}

  void add(const Candidate &candidate) override { sides.push_back(candidate.id); }

  SideId pick() override { return sides.empty() ? 0 : takeAny(sides, random()); }

private:
  std::mt19937_64 random;
  std::vector<SideId> sides;
};

/// Shares the work between lanes. Sides of paths that showed something new get the most, as in a
/// fuzzer's corpus; the other lanes keep the search from starving what only looks dull.
class Mix final : public Searcher {
public:
  Mix(const Coverage &coverage, uint64_t seed, Compass *compass)
      : lanes{{{makeCoverageSearcher(coverage, seed, compass), 6},
               {makeCoverageSearcher(coverage, seed + 1, compass), 2},
               {std::make_unique<Random>(seed + 2), 1}}} {}

  void add(const Candidate &candidate) override {
    const bool inherits = candidate.continuesChoice() && current == &lanes[Novel];
    Lane &lane = lanes[candidate.novelty != Novelty::None || inherits ? Novel
                       : candidate.side.isTail()                      ? Folded
                                                                      : Plain];
    // An idle lane saves up no credit.
    if (lane.size++ == 0)
      lane.time = std::max(lane.time, now);
    lane.searcher->add(candidate);
  }

  SideId pick() override {
    current = nullptr;
    for (Lane &lane : lanes)
      if (lane.size != 0 && (!current || lane.time < current->time))
        current = &lane;
    if (!current)
      return 0;
    now = current->time;
    --current->size;
    return current->searcher->pick();
  }

  void charge(uint64_t work) override {
    current->time += work / current->share + 1;
    current->searcher->charge(work);
  }

private:
  enum LaneName : uint8_t { Novel, Plain, Folded };

  struct Lane {
    std::unique_ptr<Searcher> searcher;
    uint64_t share;
    uint64_t time = 0; ///< The work done, over the share.
    size_t size = 0;
  };

  std::array<Lane, 3> lanes;
  Lane *current = nullptr;
  uint64_t now = 0;
};

class Chopping final : public Searcher {
public:
  Chopping(Search search, const Coverage &coverage, uint64_t seed, Compass *compass)
      : pools{makeSearcher(search, coverage, seed, compass),
              makeSearcher(search, coverage, ~seed, compass)} {}

  void add(const Candidate &candidate) override { pools[candidate.recovered]->add(candidate); }

  SideId pick() override {
    recovered = ++picks % kPicksPerRecovered == 0;
    if (const SideId id = pools[recovered]->pick())
      return id;
    recovered = !recovered;
    return pools[recovered]->pick();
  }

  void charge(uint64_t work) override { pools[recovered]->charge(work); }

private:
  static constexpr unsigned kPicksPerRecovered = 5;

  std::array<std::unique_ptr<Searcher>, 2> pools;
  uint64_t picks = 0;
  bool recovered = false; ///< The pool of the latest pick.
};

} // namespace

std::unique_ptr<Searcher> makeChoppingSearcher(Search search, const Coverage &coverage,
                                               uint64_t seed, Compass *compass) {
  return std::make_unique<Chopping>(search, coverage, seed, compass);
}

std::unique_ptr<Searcher> makeMix(const Coverage &coverage, uint64_t seed, Compass *compass) {
  return std::make_unique<Mix>(coverage, seed, compass);
}

std::unique_ptr<Searcher> makeSearcher(Search search, const Coverage &coverage, uint64_t seed,
                                       Compass *compass) {
  switch (search) {
  case Search::Mix:
    return compass ? makeDirectedSearcher(coverage, *compass, seed)
                   : makeMix(coverage, seed, nullptr);
  case Search::DepthFirst: return std::make_unique<DepthFirst>();
  case Search::BreadthFirst: return std::make_unique<BreadthFirst>();
  case Search::Random: return std::make_unique<Random>(seed);
  case Search::Coverage: return makeCoverageSearcher(coverage, seed, compass);
  }
  llvm_unreachable("unknown search");
}

} // namespace coppice::explorer
