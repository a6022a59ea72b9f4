// DecisionTreeTest.cpp: the example of Bugrara and Engler (2013, 3.7), and a search by brute force.
#include "runtime/pruning/facts/DecisionTree.h"

#include <gtest/gtest.h>

#include <deque>
#include <random>

namespace coppice::pruning {
namespace {

enum Name : uint8_t { u = 8, w = 16, x = 24, y = 32, z = 40 };
using Values = std::map<Word, uint64_t>;

class Sets {
public:
  void add(const Values &values) {
    std::vector<Pin> &pins = sets.emplace_back();
    for (const auto &[word, value] : values)
      pins.push_back({word, value, 0xff});
    tree.add(sets.size(), pins);
  }

  /// The sets count from 1.
  std::vector<uint32_t> find(const Values &state) {
    std::vector<uint32_t> found;
    lookUps = 0;
    const auto lookUp = [&](Word word, ByteMask) -> std::optional<uint64_t> {
      ++lookUps;
      return state.contains(word) ? std::optional(state.at(word)) : std::nullopt;
    };
    tree.find(lookUp, found);
    llvm::sort(found);
    return found;
  }

  unsigned lookUps = 0;

private:
  std::deque<std::vector<Pin>> sets;
  DecisionTree tree;
};

TEST(DecisionTreeTest, FindsTheFifthOfThePapersSevenSets) {
  Sets sets;
  sets.add({{x, 2}, {y, 4}, {u, 10}});
  sets.add({{x, 2}, {y, 5}, {u, 10}});
  sets.add({{x, 1}, {u, 10}});
  sets.add({{x, 3}, {u, 11}});
  sets.add({{x, 2}, {u, 11}});
  sets.add({{x, 2}, {u, 10}, {w, 6}});
  sets.add({{x, 2}, {u, 10}, {w, 7}});
  EXPECT_EQ(sets.find({{x, 2}, {y, 4}, {z, 8}, {u, 11}}), std::vector<uint32_t>{5});
  EXPECT_LT(sets.lookUps, 9);
  EXPECT_EQ(sets.find({{x, 2}, {y, 4}, {w, 7}, {u, 10}}), (std::vector<uint32_t>{1, 7}));
  EXPECT_TRUE(sets.find({{y, 4}, {u, 11}}).empty());
}

TEST(DecisionTreeTest, AgreesWithBruteForce) {
  std::mt19937 random(1);
  const auto draw = [&](unsigned absentOneIn) {
    Values values;
    for (Word word = 8; word <= 64; word += 8)
      if (random() % absentOneIn != 0)
        values[word] = random() % 3;
    return values;
  };
  Sets sets;
  std::vector<Values> all;
  size_t matches = 0;
  for (unsigned round = 0; round < 600; ++round) {
    if (const Values values = draw(3); !llvm::is_contained(all, values))
      sets.add(all.emplace_back(values));
    const Values state = draw(10);
    std::vector<uint32_t> expected;
    for (const auto &[index, values] : llvm::enumerate(all))
      if (std::ranges::includes(state, values))
        expected.push_back(index + 1);
    ASSERT_EQ(sets.find(state), expected) << "round " << round;
    matches += expected.size();
  }
  EXPECT_GT(matches, 300);
}

TEST(DecisionTreeTest, NeedsFewLookUpsAmongManySets) {
  Sets sets;
  for (uint64_t number = 0; number < 4096; ++number)
    sets.add({{u, 7}, {x, number % 64}, {y, number / 64}});
  EXPECT_EQ(sets.find({{u, 7}, {x, 5}, {y, 2}}), std::vector<uint32_t>{2 * 64 + 5 + 1});
  EXPECT_LT(sets.lookUps, 20);
}

} // namespace
} // namespace coppice::pruning
