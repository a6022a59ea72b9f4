// DecisionTree.cpp: a node asks the question with the most different answers. A subtree chooses
// its questions again whenever it has grown fourfold.
#include "runtime/pruning/facts/DecisionTree.h"

namespace coppice::pruning {
namespace {

constexpr size_t kLeafSize = 3;
constexpr size_t kMostAlike = 8;
constexpr size_t kSampleSize = 8;
constexpr size_t kGrowthToRebuild = 4;

std::optional<uint64_t> answerOf(std::span<const Pin> pins, Word word, ByteMask mask) {
  const auto pin = std::ranges::lower_bound(pins, word, {}, &Pin::word);
  if (pin == pins.end() || pin->word != word || (mask & ~pin->mask) != 0)
    return std::nullopt;
  return pin->value & bitsIn(mask);
}

} // namespace

bool DecisionTree::chooseQuestion(Node &node, std::span<const Entry> entries) {
  llvm::SmallVector<std::span<const Pin>, kSampleSize> sample;
  const size_t count = std::min(entries.size(), kSampleSize);
  for (size_t index = 0; index < count; ++index)
    sample.push_back(entries[entries.size() - 1 - index * entries.size() / count].pins);

  // An undefined edge makes each search longer, so it counts for less than a value.
  size_t best = 2;
  for (const std::span<const Pin> candidates : {sample.front(), sample.back()})
    for (const Pin &pin : candidates) {
      if (pin.mask == 0)
        continue;
      llvm::SmallVector<uint64_t, kSampleSize> values;
      bool undefined = false;
      for (const std::span<const Pin> pins : sample) {
        const auto value = answerOf(pins, pin.word, pin.mask);
        undefined |= !value;
        if (value && !llvm::is_contained(values, *value))
          values.push_back(*value);
      }
      const size_t score = values.size() == 1 ? 2 + undefined : 2 * values.size() + !undefined;
      if (score > best)
        std::tie(best, node.word, node.mask) = std::tuple(score, pin.word, pin.mask);
    }
  return node.mask != 0;
}

DecisionTree::Node &DecisionTree::childFor(Node &node, const Entry &entry) {
  if (const auto value = answerOf(entry.pins, node.word, node.mask))
    return node.children[*value];
  if (!node.undefined)
    node.undefined = std::make_unique<Node>();
  return *node.undefined;
}

void DecisionTree::build(Node &node, std::vector<Entry> entries) {
  node = {};
  node.size = node.builtSize = entries.size();
  if (entries.size() <= kLeafSize || !chooseQuestion(node, entries)) {
    node.entries.assign(entries.end() -
                            static_cast<ptrdiff_t>(std::min(entries.size(), kMostAlike)),
                        entries.end());
    return;
  }
  for (const Entry &entry : entries)
    childFor(node, entry).entries.push_back(entry);
  for (Node &child : llvm::make_second_range(node.children))
    build(child, std::move(child.entries));
  if (node.undefined)
    build(*node.undefined, std::move(node.undefined->entries));
}

void DecisionTree::gather(Node &node, std::vector<Entry> &entries) {
  llvm::append_range(entries, node.entries);
  for (Node &child : llvm::make_second_range(node.children))
    gather(child, entries);
  if (node.undefined)
    gather(*node.undefined, entries);
}

void DecisionTree::insert(Node &root, const Entry &entry) {
  Node *node = &root;
  for (; node->mask != 0 && node->size < kGrowthToRebuild * node->builtSize;
       node = &childFor(*node, entry))
    ++node->size;
  std::vector<Entry> entries;
  gather(*node, entries);
  entries.push_back(entry);
  std::ranges::sort(entries, {}, &Entry::id);
  build(*node, std::move(entries));
}

void DecisionTree::find(Lookup lookup, std::vector<uint32_t> &found) {
  for (const Entry &entry : std::exchange(waiting, {}))
    insert(root, entry);

  const auto isMet = [&](const Pin &pin) {
    return pin.mask == 0 || lookup(pin.word, pin.mask) == pin.value;
  };
  for (llvm::SmallVector<const Node *> pending{&root}; !pending.empty();) {
    const Node &node = *pending.pop_back_val();
    for (const Entry &entry : node.entries)
      if (llvm::all_of(entry.pins, isMet))
        found.push_back(entry.id);
    if (node.undefined)
      pending.push_back(node.undefined.get());
    if (node.mask == 0)
      continue;
    if (const auto value = lookup(node.word, node.mask))
      if (const auto child = node.children.find(*value); child != node.children.end())
        pending.push_back(&child->second);
  }
}

} // namespace coppice::pruning
