// DistancesTest.cpp: the forks between a site and the nearest wanted point.
#include "runtime/pruning/flow/Distances.h"

#include "test/unit/flow/Sketch.h"

#include <gtest/gtest.h>

namespace coppice::pruning {
namespace {

using test::Sketch;

constexpr uint32_t kInfinite = Distances::kInfinite, kReturn = Distances::kReturnPrice;

constexpr const char *kProgram = R"(
  function main
  top: first sides -> left right
  left: log1 call=log; quit stops
  right: log2 call=log; second sides -> end deep
  deep: descend call=inner -> end
  end: leave stops
  function log
  b1: level sides -> b2 b2
  b2: logged return
  function inner
  b3: third sides -> b5 b4
  b4: target point -> b5
  b5: back return)";

TEST(Distances, CountForksIntoCallees) {
  Sketch code(kProgram);
  code.want("target");
  const Graph graph = code.graph();
  const Distances distances(graph, code.wants());
  EXPECT_EQ(distances.from(code["third"], 1), 0U);
  EXPECT_EQ(distances.from(code["third"], 0), kInfinite);
  EXPECT_EQ(distances.from(code["second"], 1), 1U);
  EXPECT_EQ(distances.from(code["first"], 1), 2U);
  EXPECT_EQ(distances.from(code["log2"], 7), 2U);
  EXPECT_EQ(distances.from(0, 0), Distances::kUnknownPlace);
}

TEST(Distances, LeaveOnlyTheFunctionsThatTheyDidNotEnter) {
  Sketch code(kProgram);
  code.want("target");
  const Graph graph = code.graph();
  const Distances distances(graph, code.wants());
  EXPECT_EQ(distances.from(code["level"], 0), kReturn + 2);
  EXPECT_EQ(distances.from(code["first"], 0), kInfinite);
}

TEST(Distances, GrowAsTargetsRetire) {
  Sketch code(kProgram);
  code.want("target");
  code.want("second", 0);
  const Graph graph = code.graph();
  Distances distances(graph, code.wants());
  EXPECT_EQ(distances.from(code["second"], 0), 0U);
  EXPECT_EQ(distances.from(code["first"], 1), 1U);
  code.cover("second", 0);
  distances.update();
  EXPECT_EQ(distances.from(code["first"], 1), 2U);
  code.cover("target");
  distances.update();
  EXPECT_EQ(distances.from(code["first"], 1), kInfinite);
}

TEST(Distances, FollowJumpsExceptionsAndCallbacks) {
  Sketch code(R"(
    function main
    top: mark setjmp; again sides -> work landed
    landed: jumped point; end return
    work: sort opaque throws -> out pad
    pad: caught point -> out
    out: leave return
    callback compare
    b1: choice sides -> b2 b3 b4
    b2: longjmp stops jumps
    b3: throw stops unwinds
    b4: halt stops)");
  const Graph graph = code.graph();
  code.want("jumped");
  EXPECT_EQ(Distances(graph, code.wants()).from(code["choice"], 0), kReturn + 1);
  code.cover("jumped");
  code.want("caught");
  const Distances distances(graph, code.wants());
  EXPECT_EQ(distances.from(code["choice"], 1), 2 * kReturn);
  EXPECT_EQ(distances.from(code["choice"], 2), kInfinite);
}

} // namespace
} // namespace coppice::pruning
