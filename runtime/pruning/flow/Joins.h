// Joins.h: where the sides of each branch meet again.
//
// Most functions have ways out that never return, and plain post-dominators would let no branch
// before one join. So each function is cut into *layers*. The first has the blocks that can reach a
// return. Each later one has those of the rest that can reach one dead end, the busiest first.
// Control never goes back to an earlier layer, and a layer's tree ignores the edges that leave it.
#pragma once

#include "runtime/pruning/flow/Graph.h"

namespace coppice::pruning {

struct Join {
  static constexpr uint32_t kNone = UINT32_MAX;

  abi::BlockId block = kNone; ///< The immediate post-dominator. 0 is the function's exit.
  uint32_t depth = 0;         ///< Of this block. It is larger than any in an earlier layer.
  uint32_t layer = kNone;
};

/// For each block.
std::vector<Join> findJoins(const Graph &graph);

} // namespace coppice::pruning
