// VerdictsTest.cpp: goals, how far a faulting path got, and when nothing may be called unreachable.
#include "test/unit/explorer/Scripted.h"

#include <gtest/gtest.h>

namespace coppice::explorer::testing {
namespace {

using Numbers = std::vector<uint32_t>;

class VerdictsTest : public ::testing::Test {
protected:
  /// Adds a run of code with these lines, and returns its point.
  uint32_t addRun(const Numbers &lines) {
    program.points.push_back({uint32_t(program.lines.size()), uint32_t(lines.size()), 0});
    for (const uint32_t line : lines)
      program.lines.push_back({1, line});
    return program.points.size() - 1;
  }

  Numbers fault(Visits &visits, uint32_t point, uint32_t line) {
    program.sites.push_back({{1, line}, 0, 0, point, 0, 0, 0});
    const std::vector<uint8_t> map(program.points.size());
    Path path;
    path.coverage = map;
    path.outcome.ending = abi::Ending::Faulted;
    path.outcome.site = program.sites.size() - 1;
    return numbersOf(visits.add(path));
  }

  static Numbers numbersOf(const Visits::Lines &lines) {
    Numbers numbers;
    for (const abi::SourceLine line : lines)
      numbers.push_back(line.line);
    return numbers;
  }

  size_t unreachableFiles(const Visits &visits, Summary summary) const {
    listUnreachable(program, llvm::cantFail(Coverage::create(program, {}, {})), visits, summary);
    return summary.unreachable.lines.size();
  }

  Program program = makeProgram();
};

TEST_F(VerdictsTest, GoalsShrinkWithCoverage) {
  Coverage coverage = llvm::cantFail(Coverage::create(program, {}, {}));
  const std::vector<uint8_t> map{1};
  const uint64_t before = coverage.goalVersion();
  coverage.add(map, /*clean=*/false);
  const uint64_t after = coverage.goalVersion();
  coverage.add(map, /*clean=*/true);
  EXPECT_NE(before, after);
  EXPECT_EQ(coverage.goalVersion(), after);
  EXPECT_TRUE(!coverage.isGoal(0) && coverage.isGoal(1) && !coverage.isGoal(abi::kNoPoint));
}

TEST_F(VerdictsTest, APointIsAGoalWhileAnyOfItsTargetsIsOpen) {
  const uint32_t first = addRun({50}), both = addRun({50, 51});
  Coverage coverage = llvm::cantFail(Coverage::create(program, {}, {}));
  Targets targets(program, coverage, std::vector<abi::SourceLine>{{1, 50}, {1, 51}});
  EXPECT_TRUE(coverage.isGoal(first) && !coverage.isGoal(0));

  std::vector<uint8_t> map(program.points.size());
  map[first] = 1;
  const uint64_t version = coverage.goalVersion();
  targets.markReached(targets.newlyReached(map, {}), "one", 1);
  EXPECT_NE(coverage.goalVersion(), version);
  EXPECT_TRUE(!coverage.isGoal(first) && coverage.isGoal(both) && !targets.allReached());

  targets.markReached(targets.newlyReached(map, {{1, 51}}), "two", 2);
  EXPECT_TRUE(targets.allReached() && !coverage.isGoal(both));
  EXPECT_EQ(targets.all()[0].test, "one");
}

TEST_F(VerdictsTest, AFaultOnARepeatedLineLeavesWhatLiesBetweenInDoubt) {
  const uint32_t point = addRun({50, 51, 52, 51, 53});
  Visits visits(program);
  EXPECT_EQ(fault(visits, point, 51), (Numbers{50, 51}));
  EXPECT_TRUE(visits.lines().contains({1, 52}));
  EXPECT_FALSE(visits.lines().contains({1, 53}));
}

TEST_F(VerdictsTest, AFaultJustAfterACallClaimsNoLaterLine) {
  addRun({50});
  const uint32_t point = addRun({51, 50});
  Visits visits(program);
  EXPECT_EQ(fault(visits, point, 50), Numbers{50});
}

TEST_F(VerdictsTest, ASignalOnALineOfTwoRunsClaimsNeither) {
  addRun({50, 52, 53});
  addRun({51, 52});
  Visits visits(program);
  EXPECT_EQ(numbersOf(visits.addFault({1, 52})), Numbers{52});
  EXPECT_EQ(visits.lines().size(), 3U);
  EXPECT_EQ(numbersOf(visits.addFault({1, 53})), (Numbers{50, 52, 53}));
}

TEST_F(VerdictsTest, APathThatWasCutOffOrKilledSpoilsTheProof) {
  Visits visits(program);
  Summary slow, lossy;
  slow.bugs.emplace_back().kind = abi::Fault::Timeout;
  lossy.losses.emplace_back();
  EXPECT_EQ(unreachableFiles(visits, {}), 1U);
  EXPECT_EQ(unreachableFiles(visits, slow), 0U);
  EXPECT_EQ(unreachableFiles(visits, lossy), 0U);

  const std::vector<uint8_t> map(program.points.size());
  Path killed;
  killed.coverage = map;
  killed.completion.kind = Completion::Signalled;
  visits.add(killed);
  EXPECT_EQ(unreachableFiles(visits, {}), 0U);
}

} // namespace
} // namespace coppice::explorer::testing
