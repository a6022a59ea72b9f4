// WritesTest.cpp: compares the history of writes with a plain list of them.
#include "runtime/pruning/trace/Writes.h"

#include <gtest/gtest.h>

#include <random>

namespace coppice::pruning {
namespace {

struct Write {
  uint64_t address, size;
};

StepId lastWriter(const std::vector<Write> &writes, uint64_t byte, StepId time) {
  for (StepId step = time; step-- > 1;)
    if (byte - writes[step].address < writes[step].size)
      return step;
  return 0;
}

TEST(Writes, AgreeWithAListAtEveryTime) {
  std::mt19937_64 random(1);
  for (const uint64_t base : {uint64_t{0}, (uint64_t{1} << 40) - 100, kInputsMade}) {
    Writes writes;
    std::vector<Write> list{{}};
    const auto anySize = [&] { return random() % (uint64_t{2} << random() % 8 * (random() % 6)); };
    for (int round = 0; round < 4000; ++round) {
      if (random() % 500 == 0) {
        list.resize(1 + random() % list.size());
        writes.undo(list.size());
      }
      list.push_back({base + anySize(), anySize()});
      writes.add(list.size() - 1, list.back().address, list.back().size);

      const Write &near = list[random() % list.size()];
      const uint64_t word = (near.address + random() % 2 * near.size) & ~uint64_t{7};
      const StepId time = random() % (list.size() + 1);
      const Writes::Writers found = writes.before(word, time);
      for (unsigned byte = 0; byte < 8; ++byte)
        ASSERT_EQ(found[byte], lastWriter(list, word + byte, time)) << "round " << round;
    }
  }
}

TEST(Writes, ALargeOneTakesLittleRoom) {
  Writes writes;
  writes.add(1, 12345, uint64_t{1} << 30);
  EXPECT_LE(writes.size(), 24U);
}

TEST(Versions, KeepTheirStatesWhenEmptiedEntriesAreDropped) {
  Versions<int> versions;
  versions.change(7, 1) = 10;
  versions.change(7, 2) = 20;
  for (uint64_t key = 100; key < 1'200'000; ++key)
    versions.change(key, 3) = 1;
  const size_t before = versions.memoryUsage();
  versions.undo(3);
  EXPECT_LT(versions.memoryUsage(), before);
  EXPECT_EQ(versions.before(100, kEndOfTime), 0);
  EXPECT_EQ(versions.before(7, kEndOfTime), 20);
  versions.undo(2);
  EXPECT_EQ(versions.before(7, kEndOfTime), 10);
}

} // namespace
} // namespace coppice::pruning
