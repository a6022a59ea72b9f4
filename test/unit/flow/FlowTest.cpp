// FlowTest.cpp: joins, regions, what they write, and tables that are damaged.
#include "runtime/pruning/flow/Distances.h"
#include "runtime/pruning/flow/Relevance.h"
#include "test/unit/Support.h"
#include "test/unit/flow/Sketch.h"

#include <llvm/Support/FormatVariadic.h>

#include <random>

namespace coppice::pruning {
namespace {

using test::Sketch;
using Numbers = std::vector<unsigned>;

Numbers membersOf(const llvm::BitVector &set) { return {set.set_bits_begin(), set.set_bits_end()}; }

constexpr const char *kMixed = R"(
  function main
  top: before writes=1; test sides -> join then
  then: set writes=5; log call=log; pick via=first via=second -> join
  join: after writes=6; native opaque writes=0; end return
  function log
  check: full sides -> fine fatal
  fatal: note writes=4; die stops
  fine: count writes=7; done point return
  function first
  one: a writes=8; b return
  callback second
  two: c writes=3; d return)";

TEST(Flow, ARegionEndsAtTheJoin) {
  const Sketch code(kMixed);
  const Flow flow(code.graph(), false);
  EXPECT_EQ(flow.joinDepth(code["test"]), flow.depthOf(code.block("join")));
  EXPECT_EQ(flow.depthOf(0), 0U);
  EXPECT_TRUE(flow.regionHolds(code["test"], code["set"]));
  EXPECT_FALSE(flow.regionHolds(code["test"], code["before"]));
  EXPECT_FALSE(flow.regionHolds(code["test"], code["after"]));
  EXPECT_TRUE(flow.isCall(code["pick"]));
  EXPECT_FALSE(flow.isCall(code["test"]));
}

TEST(Flow, WritesIncludeCalleesButNotTheirDeadEnds) {
  const Sketch code(kMixed);
  const Flow flow(code.graph(), false);
  EXPECT_EQ(membersOf(flow.writes(code["test"])), (Numbers{3, 5, 7, 8}));
  EXPECT_EQ(membersOf(flow.writes(code["set"])), Numbers{5});
  EXPECT_EQ(membersOf(flow.writes(code["pick"])), (Numbers{3, 8}));
  EXPECT_EQ(membersOf(flow.writes(code["native"])), (Numbers{0, 3}));
  EXPECT_TRUE(flow.writes(code["log"]).none());
  EXPECT_EQ(&flow.writes(code["full"]), &flow.writes(code["log"]));
}

TEST(Flow, WritesBeforeACaughtExceptionCount) {
  const Sketch code(R"(
    function main
    top: test fork -> join try
    try: attempt call=fail stops throws -> never catch
    never: lost writes=6 -> join
    catch: land -> join
    join: end return
    function fail
    body: set writes=5; throw stops unwinds)");
  EXPECT_EQ(membersOf(Flow(code.graph(), false).writes(code["test"])), Numbers{5});
}

TEST(Flow, AllocationsTakeInputOnlyIfTheyMayFail) {
  Sketch code(R"(
    function main
    top: test fork -> join then
    then: malloc call=inject -> join
    join: end return
    function inject
    body: input writes=1; done return)");
  code.tables[abi::FlowTable::Relevance].back() =
      static_cast<uint32_t>(abi::Matters::IfAllocationsFail);
  EXPECT_TRUE(Flow(code.graph(), false).writes(code["test"]).none());
  EXPECT_TRUE(Flow(code.graph(), true).writes(code["test"]).test(abi::kInputsLocation));
}

TEST(Flow, ALoopsTestIsInItsOwnRegion) {
  const Sketch code(R"(
    function main
    top: start -> head
    head: step writes=5; test fork -> out head
    out: end return)");
  const Flow flow(code.graph(), false);
  EXPECT_TRUE(flow.regionHolds(code["test"], code["step"]));
  EXPECT_EQ(membersOf(flow.writes(code["test"])), Numbers{5});
}

TEST(Flow, BranchesJoinInAFunctionThatEndsWithExit) {
  const Sketch code(R"(
    function main
    top: usage fork -> work early
    early: leave return
    work: bad fork -> good fail
    fail: exit1 stops
    good: verbose fork -> last print
    print: set writes=5 -> last
    last: exit0 stops)");
  const Flow flow(code.graph(), false);
  EXPECT_EQ(flow.joinDepth(code["usage"]), flow.depthOf(code.block("early")));
  EXPECT_EQ(flow.joinDepth(code["bad"]), flow.depthOf(code.block("good")));
  EXPECT_EQ(flow.joinDepth(code["verbose"]), flow.depthOf(code.block("last")));
  EXPECT_GT(flow.depthOf(code.block("last")), flow.depthOf(code.block("top")));
  EXPECT_TRUE(flow.writes(code["usage"]).none());
  EXPECT_EQ(membersOf(flow.writes(code["verbose"])), Numbers{5});
}

std::string randomFunction(std::mt19937 &random, unsigned blocks) {
  std::string text = "function main\n";
  for (unsigned block = 0; block < blocks; ++block) {
    constexpr std::array kEnds{"return", "stops", "-> b{1}", "fork -> b{1} b{2}",
                               "fork -> b{1} b{2} b{3}"};
    const std::string line = std::string("b{0}: i{0} ") + kEnds[random() % kEnds.size()] + "\n";
    const std::array next{random() % blocks, random() % blocks, random() % blocks};
    text += llvm::formatv(line.c_str(), block, next[0], next[1], next[2]);
  }
  return text;
}

TEST(Flow, NoWayAroundTheJoinGetsAsShallowAsIt) {
  std::mt19937 random(1);
  unsigned joined = 0;
  for (unsigned round = 0; round < 2000; ++round) {
    const Flow flow(Sketch(randomFunction(random, 2 + round % 12)).graph(), false);
    const Graph &graph = flow.graph();
    for (abi::InstructionId fork = 1; fork < graph.instructionCount(); ++fork) {
      const uint32_t depth = flow.joinDepth(fork);
      if (!graph.isBranch(fork) || depth == Flow::kNoJoin)
        continue;
      ++joined;
      // The region is closed, but for one block at the join's depth or the exit.
      std::set<abi::BlockId> outside;
      std::vector<abi::BlockId> blocks = flow.regionOf(fork);
      for (const abi::BlockId block : blocks)
        ASSERT_GT(flow.depthOf(block), depth);
      blocks.push_back(graph.blockOf(fork));
      for (const abi::BlockId block : blocks) {
        if (graph.has(graph.lastOf(block), Trait::Return))
          outside.insert(0);
        for (const abi::BlockId next : graph.sidesOf(block))
          if (!flow.regionHolds(fork, graph.firstOf(next)))
            outside.insert(next);
      }
      ASSERT_EQ(outside.size(), 1U);
      ASSERT_EQ(flow.depthOf(*outside.begin()), depth);
    }
  }
  EXPECT_GT(joined, 4000U);
}

TEST(Flow, FindsFieldsAndLives) {
  const Flow flow(Sketch(kMixed).graph(), false);
  const auto fields = [&](uint32_t origin, uint64_t offset, uint64_t size) {
    const Locations found = flow.fieldsOf(origin, offset, size);
    return Numbers{found.first, found.end};
  };
  EXPECT_EQ(fields(Sketch::kArrayOrigin, 20, 4), (Numbers{6, 7}));
  EXPECT_EQ(fields(Sketch::kArrayOrigin, 7, 2), (Numbers{6, 8}));
  EXPECT_EQ(fields(Sketch::kArrayOrigin, 15, 2), (Numbers{5, 9}));
  EXPECT_EQ(fields(abi::kOpaqueOrigin, 100, 8), (Numbers{0, 1}));
  EXPECT_EQ(fields(1000, 0, 1), (Numbers{0, Sketch::kLocations}));
  EXPECT_EQ(flow.lifeOf(Sketch::kArrayOrigin), Sketch::kArrayLife);
}

TEST(Graph, RefusesTablesThatAreCutOrBelongToAnotherProgram) {
  const Sketch code(kMixed);
  const std::string whole = code.section();
  for (size_t size = 0; size < whole.size(); ++size)
    EXPECT_CONTAINS(test::failureOf(Graph::parse(whole.substr(0, size), code.size())), "damaged");
  const auto [sites, points] = code.size();
  EXPECT_CONTAINS(test::failureOf(Graph::parse(whole, {sites + 1, points})), "damaged");
  EXPECT_CONTAINS(test::failureOf(Graph::parse(whole, {sites, points - 1})), "damaged");
}

void askEverything(Graph graph, ProgramSize size) {
  const auto wants = [&](uint32_t point) {
    EXPECT_LT(point, size.points);
    return point % 2 == 0;
  };
  const Flow flow(std::move(graph), false);
  const Relevance relevance(flow, {}, wants);
  const Distances distances(flow.graph(), wants);
  for (abi::InstructionId id = 1; id < flow.graph().instructionCount(); ++id) {
    EXPECT_EQ(flow.writes(id).size(), flow.locationCount());
    EXPECT_LE(flow.fieldsOf(id, id, 1).end, flow.locationCount());
    flow.joinDepth(id);
    relevance.controlsPoint(id);
    relevance.reachesAfter(id, false);
    relevance.reachesByOtherSides(id, 0, false);
  }
  for (abi::SiteId site = 0; site < size.sites; ++site)
    distances.from(site, 1);
}

TEST(Graph, AChangedWordIsRefusedOrHarmless) {
  const Sketch code(kMixed);
  const std::string whole = code.section();
  unsigned refused = 0;
  for (size_t at = 0; at < whole.size(); at += sizeof(uint32_t))
    for (const uint32_t word : {0U, 1U, 2U, 5U, 17U, 1U << 9, 1U << 30, UINT32_MAX}) {
      std::string changed = whole;
      std::memcpy(&changed[at], &word, sizeof word);
      if (std::optional<Graph> graph = llvm::expectedToOptional(Graph::parse(changed, code.size())))
        askEverything(std::move(*graph), code.size());
      else
        ++refused;
    }
  EXPECT_GT(refused, whole.size());
}

} // namespace
} // namespace coppice::pruning
