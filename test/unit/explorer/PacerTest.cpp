// Checks how the work is shared between a pruned tree and a plain one.
#include "runtime/explorer/Pacer.h"

#include <gtest/gtest.h>

namespace coppice::explorer {
namespace {

constexpr uint64_t kAllowance = 10'000, kPathWork = 25, kPruningWork = 75;

struct Race {
  double savedPerPath = 0;
  bool discovers = false;
  double plain = 0, pruned = 0;

  Race &runFor(double work) {
    while (plain + pruned < work) {
      const bool prunes = pacer.prunes();
      const uint64_t cost = kPathWork + (prunes ? kPruningWork : 0);
      (prunes ? pruned : plain) += static_cast<double>(cost);
      yield.work += cost - kPathWork;
      yield.savedPaths += prunes ? savedPerPath : 0;
      pacer.charge({prunes, cost, 1, discovers}, yield);
    }
    return *this;
  }

  double prunedShare() const { return pruned / (plain + pruned); }

  Pacer pacer{kAllowance};
  Pacer::Yield yield{};
};

TEST(Pacer, LeavesAShortSearchToThePrunedTree) { EXPECT_EQ(Race().runFor(kAllowance).plain, 0); }

TEST(Pacer, LosesAnEighthAtMostWhereSavingsDoNotPay) {
  for (const double saved : {0, 1, 10}) {
    Race race{.savedPerPath = saved};
    for (double work = kAllowance; work < 1000 * kAllowance; work *= 1.5) {
      race.runFor(work);
      const double leastPlainSearch = std::max(race.plain, race.yield.savedPaths * kPathWork);
      EXPECT_LE(race.pruned, kAllowance + leastPlainSearch / 8 + kPathWork + kPruningWork);
    }
    EXPECT_GT(race.prunedShare(), 0.1) << "it must keep trying";
  }
}

TEST(Pacer, GivesHalfToATreeThatPays) {
  EXPECT_NEAR(Race{.savedPerPath = 100}.runFor(1000 * kAllowance).prunedShare(), 0.5, 0.01);
}

TEST(Pacer, FavoursThePlainTreeWhileThatFindsNewCode) {
  Race race{.savedPerPath = 1e9, .discovers = true};
  EXPECT_NEAR(race.runFor(1000 * kAllowance).prunedShare(), 0.2, 0.01);
}

} // namespace
} // namespace coppice::explorer
