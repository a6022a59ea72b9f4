// DirectedSearcher.cpp: the order of a run with targets.
//
// A side's own distance says little where it only sets a value that a later, concrete branch tests.
// So sides are first grouped by the nearest branch that their path passed, and the groups share the
// work by that branch's distance. Each group is a default mix, in which far sides pay more for
// their work. No share is ever zero: the way to a target may begin by leading away from it.
#include "runtime/explorer/Compass.h"
#include "runtime/explorer/Searcher.h"

#include <llvm/ADT/MapVector.h>

namespace coppice::explorer {
namespace {

class DirectedSearcher final : public Searcher {
public:
  DirectedSearcher(const Coverage &coverage, Compass &compass, uint64_t seed)
      : coverage(coverage), compass(compass), seed(seed) {}

  void add(const Candidate &candidate) override {
    const bool isAstray = compass.distanceOf(candidate.side) == Compass::kInfinite;
    Group &group = groups[isAstray ? 0 : candidate.approach];
    if (!group.searcher)
      group.searcher = makeMix(coverage, seed + groups.size(), &compass);
    // An idle group saves up no credit.
    if (group.size++ == 0)
      group.time = std::max(group.time, now);
    group.searcher->add(candidate);
  }

  SideId pick() override {
    std::optional<abi::SiteId> next;
    for (const auto &[approach, group] : groups)
      if (group.size != 0 && (!next || group.time < groups[*next].time))
        next = approach;
    if (!next)
      return 0;
    current = *next;
    Group &group = groups[current];
    now = group.time;
    price = priceOf(current);
    --group.size;
    return group.searcher->pick();
  }

  void charge(uint64_t work) override {
    Group &group = groups[current];
    group.time += (work + kPickWork) * price;
    group.searcher->charge(work);
  }

private:
  static constexpr uint64_t kPickWork = 50;
  static constexpr uint64_t kAstrayPrice = 1024;

  struct Group {
    std::unique_ptr<Searcher> searcher;
    uint64_t time = 0; ///< The work done, at the prices of its day.
    size_t size = 0;
  };

  /// It goes by rank, so that the nearest group leads however far it is.
  uint64_t priceOf(abi::SiteId approach) {
    const uint32_t distance = compass.distanceOf(approach);
    if (distance == Compass::kInfinite)
      return kAstrayPrice;
    const auto isNearer = [&](const auto &entry) {
      return entry.second.size != 0 && compass.distanceOf(entry.first) < distance;
    };
    return 1 + llvm::count_if(groups, isNearer);
  }

  const Coverage &coverage;
  Compass &compass;
  uint64_t seed;
  llvm::MapVector<abi::SiteId, Group> groups; ///< That of site 0 can reach no target.
  abi::SiteId current = 0;
  uint64_t price = 1; ///< Of the latest pick.
  uint64_t now = 0;
};

} // namespace

std::unique_ptr<Searcher> makeDirectedSearcher(const Coverage &coverage, Compass &compass,
                                               uint64_t seed) {
  return std::make_unique<DirectedSearcher>(coverage, compass, seed);
}

} // namespace coppice::explorer
