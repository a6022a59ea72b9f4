// DecisionTree.h: finds, among many sets of pins, those that a state meets.
//
// Each inner node asks for the value of some bytes. Its sets lie below the edge for their value, or
// below the *undefined* edge if they do not pin those bytes. A search follows both.
#pragma once

#include "runtime/pruning/facts/Fact.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <map>
#include <memory>
#include <optional>

namespace coppice::pruning {

class DecisionTree {
public:
  /// The value of the bytes in the state; nothing if they can have more than one.
  using Lookup = llvm::function_ref<std::optional<uint64_t>(Word, ByteMask)>;

  /// The pins must outlive the tree. The set is sorted in only when a search needs it.
  void add(uint32_t id, std::span<const Pin> pins) { waiting.push_back({id, pins}); }

  /// Appends the ids of the sets that match. Of sets with equal pins it keeps the latest few.
  void find(Lookup lookup, std::vector<uint32_t> &found);

private:
  struct Entry {
    uint32_t id;
    std::span<const Pin> pins;
  };

  struct Node {
    Word word = 0;
    ByteMask mask = 0; ///< 0 in a leaf.
    std::vector<Entry> entries;
    std::map<uint64_t, Node> children;
    std::unique_ptr<Node> undefined;
    size_t size = 0;      ///< The sets that have come this way.
    size_t builtSize = 0; ///< That number when its question was chosen.
  };

  static void insert(Node &node, const Entry &entry);
  static void build(Node &node, std::vector<Entry> entries);
  static bool chooseQuestion(Node &node, std::span<const Entry> entries);
  static Node &childFor(Node &node, const Entry &entry);
  static void gather(Node &node, std::vector<Entry> &entries);

  Node root;
  std::vector<Entry> waiting;
};

} // namespace coppice::pruning
