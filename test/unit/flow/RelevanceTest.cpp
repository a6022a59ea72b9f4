// RelevanceTest.cpp: which forks control something wanted, and where that can still be reached.
#include "runtime/pruning/flow/Relevance.h"

#include "test/unit/flow/Sketch.h"

#include <gtest/gtest.h>

namespace coppice::pruning {
namespace {

struct Subject : test::Sketch {
  Subject(llvm::StringRef text, std::initializer_list<llvm::StringRef> points, Wanted bugs = {})
      : Sketch(text), flow(graph(), false) {
    for (const llvm::StringRef point : points)
      want(point);
    relevance.emplace(flow, bugs, wants());
  }

  bool controls(llvm::StringRef fork) const { return relevance->controlsPoint((*this)[fork]); }
  bool controlsBug(llvm::StringRef fork) const { return relevance->controlsBug((*this)[fork]); }
  bool reaches(llvm::StringRef from, bool afterReturn = false) const {
    return relevance->reachesFrom((*this)[from], afterReturn);
  }
  bool reachesAfter(llvm::StringRef call, bool afterReturn = false) const {
    return relevance->reachesAfter((*this)[call], afterReturn);
  }
  std::set<abi::InstructionId> retire(llvm::StringRef point) {
    cover(point);
    const std::span<const abi::InstructionId> forks = relevance->update();
    return {forks.begin(), forks.end()};
  }

  Flow flow;
  std::optional<Relevance> relevance;
};

/// The piece of chown in section 3.1 of Bugarra and Engler's paper, named by its lines.
constexpr const char *kChown = R"(
  function main
  b1: line1 sides -> b6 b2
  b2: line2 sides -> b4 b3
  b3: line3 point -> b4
  b4: line4 point -> b10
  b6: line6 sides -> b8 b7
  b7: line7 point -> b8
  b8: line8 point -> b10
  b10: line10 sides -> b12 b11
  b11: line11 point -> b12
  b12: end return)";

TEST(Relevance, BranchesRetireWithTheLinesThatTheyControl) {
  Subject chown(kChown, {"line3", "line11"});
  EXPECT_TRUE(chown.controls("line1"));
  EXPECT_TRUE(chown.controls("line2"));
  EXPECT_FALSE(chown.controls("line6"));
  EXPECT_TRUE(chown.controls("line10"));
  EXPECT_FALSE(chown.controlsBug("line1"));

  EXPECT_EQ(chown.retire("line3"), (std::set{chown["line1"], chown["line2"]}));
  EXPECT_FALSE(chown.controls("line1"));
  EXPECT_TRUE(chown.reaches("line1"));
  EXPECT_TRUE(chown.relevance->update().empty());
  EXPECT_EQ(chown.retire("line11"), std::set{chown["line10"]});
  EXPECT_FALSE(chown.reaches("line1"));
}

TEST(Relevance, AForkStaysWhileAnyOfItsPointsIsWanted) {
  Subject chown(kChown, {"line3", "line7"});
  EXPECT_TRUE(chown.controls("line1"));
  EXPECT_TRUE(chown.retire("line3").empty());
  EXPECT_EQ(chown.retire("line7"), std::set{chown["line1"]});
}

TEST(Relevance, ASideIsAPointOfItsOwn) {
  const Subject chown(kChown, {"line10"});
  EXPECT_TRUE(chown.controls("line10"));
  EXPECT_TRUE(chown.relevance->reachesByOtherSides(chown["line10"], 1, false));
  EXPECT_FALSE(chown.relevance->reachesByOtherSides(chown["line10"], 0, false));
  EXPECT_TRUE(chown.relevance->reachesByOtherSides(chown["line10"], 0, true));
}

constexpr const char *kHalting = R"(
  function main
  top: check sides -> on fail
  fail: quit call=exit stops; dead point -> on
  on: late sides -> last goal
  goal: target point -> last
  last: end return
  function exit
  run: handlers via=handler; halt stops
  function handler
  body: cleanup point; done return)";

TEST(Relevance, AHaltMattersOnlyToThePathThatTakesIt) {
  const Subject code(kHalting, {"target"});
  EXPECT_FALSE(code.controls("check"));
  EXPECT_TRUE(code.relevance->reachesByOtherSides(code["check"], 1, false));
  EXPECT_FALSE(code.relevance->reachesByOtherSides(code["check"], 0, true));
  EXPECT_FALSE(code.reaches("quit", true));
  EXPECT_FALSE(code.reachesAfter("handlers", true));
}

TEST(Relevance, AHaltRunsExitHandlers) {
  const Subject code(kHalting, {"cleanup"});
  EXPECT_TRUE(code.controls("check"));
  EXPECT_TRUE(code.reaches("quit"));
  EXPECT_FALSE(code.controls("late"));
}

TEST(Relevance, NothingRunsAfterACallThatStops) {
  const Subject code(kHalting, {"dead"});
  EXPECT_FALSE(code.controls("check"));
  EXPECT_FALSE(code.reaches("check"));
}

TEST(Relevance, AForkThatCanJumpOrThrowControlsEveryPoint) {
  Subject code(R"(
    function main
    top: mark setjmp; again sides -> work goal
    goal: target point; end return
    work: first call=leap jumps; second call=raise throws -> out pad
    pad: caught point -> out
    out: leave return
    function leap
    b1: jumping fork -> b3 b2
    b2: longjmp stops jumps
    b3: plain fork -> b4 b4
    b4: back return
    function raise
    b5: throwing fork -> b7 b6
    b6: throw stops unwinds
    b7: fine return)",
               {"target", "caught"});
  EXPECT_TRUE(code.controls("jumping"));
  EXPECT_TRUE(code.controls("throwing"));
  EXPECT_FALSE(code.controls("plain"));
  EXPECT_TRUE(code.reaches("longjmp"));
  EXPECT_FALSE(code.reaches("throw"));
  EXPECT_TRUE(code.reachesAfter("second"));
  EXPECT_TRUE(code.reaches("throw", true));
  EXPECT_TRUE(code.retire("target").empty());
  EXPECT_EQ(code.retire("caught"), (std::set{code["jumping"], code["throwing"]}));
}

constexpr const char *kCalls = R"(
  function main
  top: direct point call=first; pick point via=first via=second; sort opaque; end return
  function first
  b1: one point; back1 return
  function second
  b2: two point; back2 return
  callback compare
  b3: three point; back3 return)";

TEST(Relevance, AnIndirectCallControlsItsCallees) {
  EXPECT_TRUE(Subject(kCalls, {"two"}).controls("pick"));
  EXPECT_FALSE(Subject(kCalls, {"three"}).controls("pick"));
  EXPECT_FALSE(Subject(kCalls, {"one"}).controls("direct"));
}

TEST(Relevance, ACallsOwnPointComesBeforeIt) {
  const Subject code(kCalls, {"pick"});
  EXPECT_FALSE(code.controls("pick"));
  EXPECT_TRUE(code.reaches("pick"));
  EXPECT_FALSE(code.reachesAfter("pick"));
  EXPECT_TRUE(code.reachesAfter("direct"));
}

TEST(Relevance, OpaqueCodeMayCallBackAgain) {
  const Subject code(kCalls, {"three"});
  EXPECT_TRUE(code.controls("sort"));
  EXPECT_TRUE(code.reachesAfter("sort"));
  EXPECT_TRUE(code.relevance->reachesAfter(0, false));
  EXPECT_FALSE(code.reaches("end"));
  EXPECT_FALSE(Subject(kCalls, {}).relevance->reachesAfter(0, false));
}

TEST(Relevance, EachKindOfBugIsWantedOnlyWithItsCheck) {
  constexpr const char *kHazards = R"(
    function main
    b1: access fork -> b3 b2
    b2: load faults -> b3
    b3: loop fork repeats -> b4 b3
    b4: grow fork -> b6 b5
    b5: malloc allocates -> b6
    b6: quit fork -> b8 b7
    b7: search leaks; halt stops
    b8: end return)";
  const auto controlling = [&](Wanted bugs) {
    const Subject code(kHazards, {}, bugs);
    std::string names;
    for (const char *name : {"access", "load", "loop", "grow", "quit"})
      names += code.controlsBug(name) ? std::string(name) + " " : "";
    EXPECT_EQ(code.reaches("access"), !names.empty());
    return names;
  };
  EXPECT_EQ(controlling({.hangs = true}), "");
  EXPECT_EQ(controlling({.keepsBugs = true}), "access load ");
  EXPECT_EQ(controlling({.keepsBugs = true, .hangs = true}), "access load loop ");
  EXPECT_EQ(controlling({.keepsBugs = true, .leaks = true}), "access load grow quit ");
  EXPECT_EQ(controlling({.keepsBugs = true, .outOfMemory = true}), "access load grow ");
}

TEST(Relevance, CodeThatWasNotExpectedToRunMayDoAnything) {
  const Subject code(R"(
    function main
    top: target point; end return
    unused stray
    b1: test fork -> b2 b2
    b2: back return)",
                     {"target"});
  EXPECT_TRUE(code.controls("test"));
  EXPECT_TRUE(code.reaches("back"));
  EXPECT_TRUE(code.flow.writes(code["test"]).all());
}

} // namespace
} // namespace coppice::pruning
