// Graphs.h: searches in graphs of numbered nodes, which the plugin and the explorer both run.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace coppice::abi {

/// Adds to a bit vector all that its members lead to.
void close(auto &set, auto successorsOf) {
  std::vector<uint32_t> worklist(set.set_bits_begin(), set.set_bits_end());
  while (!worklist.empty()) {
    const uint32_t node = worklist.back();
    worklist.pop_back();
    for (const uint32_t next : successorsOf(node))
      if (!set.test(next)) {
        set.set(next);
        worklist.push_back(next);
      }
  }
}

/// Finds them by iteration over the reversed graph.
class PostDominators {
public:
  static constexpr uint32_t kNone = UINT32_MAX;

  explicit PostDominators(uint32_t nodeCount)
      : successors(nodeCount), predecessors(nodeCount), ranks(nodeCount, kNone),
        parents(nodeCount, kNone) {}

  void addEdge(uint32_t from, uint32_t to) {
    successors[from].push_back(to);
    predecessors[to].push_back(from);
  }
  const std::vector<uint32_t> &successorsOf(uint32_t node) const { return successors[node]; }

  /// Makes a tree of the nodes that can reach `root` and are in no earlier one. It ignores the
  /// edges to other nodes. Returns its nodes, each after its parent.
  std::vector<uint32_t> addTree(uint32_t root) {
    const std::vector<uint32_t> order = orderFrom(root);
    parents[root] = root;
    for (bool changed = true; std::exchange(changed, false);)
      for (const uint32_t node : order) {
        if (node == root)
          continue;
        uint32_t common = kNone;
        for (const uint32_t next : successors[node])
          if (parents[next] != kNone)
            common = common == kNone ? next : commonAncestor(common, next);
        changed |= std::exchange(parents[node], common) != common;
      }
    return order;
  }

  /// The immediate post-dominator: a root's is itself, and kNone is that of a node in no tree.
  uint32_t parentOf(uint32_t node) const { return parents[node]; }

private:
  std::vector<uint32_t> orderFrom(uint32_t root) {
    std::vector<uint32_t> postOrder;
    std::vector<std::pair<uint32_t, uint32_t>> stack{{root, 0}};
    ranks[root] = 0;
    while (!stack.empty()) {
      const uint32_t node = stack.back().first;
      if (stack.back().second == predecessors[node].size()) {
        ranks[node] = postOrder.size();
        postOrder.push_back(node);
        stack.pop_back();
      } else if (const uint32_t next = predecessors[node][stack.back().second++];
                 ranks[next] == kNone) {
        ranks[next] = 0;
        stack.emplace_back(next, 0);
      }
    }
    return {postOrder.rbegin(), postOrder.rend()};
  }

  uint32_t commonAncestor(uint32_t one, uint32_t other) const {
    while (one != other) {
      uint32_t &lower = ranks[one] < ranks[other] ? one : other;
      lower = parents[lower];
    }
    return one;
  }

  std::vector<std::vector<uint32_t>> successors, predecessors;
  std::vector<uint32_t> ranks, parents;
};

} // namespace coppice::abi
