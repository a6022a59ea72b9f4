// Tree.cpp: links, patches and frees the records of the execution tree.
#include "runtime/explorer/Tree.h"

#include <algorithm>

namespace coppice::explorer {

uint32_t Tree::difference(std::span<const uint8_t> before, std::span<const uint8_t> after) {
  const auto at = [](std::span<const uint8_t> bytes, size_t index) -> uint8_t {
    return index < bytes.size() ? bytes[index] : 0;
  };
  const size_t size = std::max(before.size(), after.size());
  uint32_t first = 0;
  for (size_t index = 0; index < size;) {
    if (at(before, index) == at(after, index)) {
      ++index;
      continue;
    }
    Patch patch{.next = first, .offset = static_cast<uint32_t>(index), .length = 0, .bytes = {}};
    while (index < size && patch.length < patch.bytes.size())
      patch.bytes[patch.length++] = at(after, index++);
    first = patches.add(patch);
  }
  return first;
}

SideId Tree::addRoot(std::span<const uint8_t> input) {
  return sides.add({.patch = difference({}, input)});
}

SideId Tree::add(Side side, expr::Range range) {
  Side &parent = sides[side.parent];
  assert(parent.state == SideState::Taken && side.state != SideState::Closed);
  side.nextSibling = parent.firstChild;
  const SideId id = parent.firstChild = sides.add(side);
  if (side.hasRange())
    ranges[id] = range;
  open += side.state == SideState::Open;
  pending += side.state != SideState::Taken;
  return id;
}

void Tree::hold(SideId id) {
  assert(sides[id].state == SideState::Open);
  sides[id].state = SideState::Held;
  --open;
}

void Tree::take(SideId id, std::span<const uint8_t> before, std::span<const uint8_t> input) {
  assert(sides[id].state == SideState::Held);
  sides[id].state = SideState::Taken;
  sides[id].patch = difference(before, input);
  --pending;
}

void Tree::unlink(SideId id) {
  SideId *link = &sides[sides[id].parent].firstChild;
  while (*link != id)
    link = &sides[*link].nextSibling;
  *link = sides[id].nextSibling;
}

void Tree::release(SideId id) {
  Side &side = sides[id];
  assert(side.state == SideState::Held || side.state == SideState::Taken);
  pending -= side.state == SideState::Held;
  side.state = SideState::Closed;
  if (side.parent != 0)
    unlink(id);
  if (side.hasRange())
    ranges.erase(id);
  for (uint32_t patch = side.patch; patch != 0; patch = patches[patch].next)
    patches.release(patch);
  sides.release(id);
}

void Tree::collapse(SideId id) {
  for (; id != 0 && sides[id].firstChild == 0; id = sides[id].parent)
    release(id);
}

unsigned Tree::dropOpenSiblings(SideId id) {
  unsigned dropped = 0;
  for (SideId next = sides[sides[id].parent].firstChild; next != 0;) {
    const SideId sibling = std::exchange(next, sides[next].nextSibling);
    if (sides[sibling].state != SideState::Open)
      continue;
    hold(sibling);
    release(sibling);
    ++dropped;
  }
  return dropped;
}

void Tree::chainTo(SideId id, std::vector<SideId> &chain) const {
  chain.clear();
  for (; id != 0; id = sides[id].parent)
    chain.push_back(id);
  std::ranges::reverse(chain);
}

void Tree::inputOf(std::span<const SideId> chain, std::vector<uint8_t> &input) const {
  input.clear();
  for (SideId id : chain)
    for (uint32_t next = sides[id].patch; next != 0; next = patches[next].next) {
      const Patch &patch = patches[next];
      input.resize(std::max<size_t>(input.size(), patch.offset + patch.length));
      std::copy_n(patch.bytes.begin(), patch.length, input.begin() + patch.offset);
    }
}

} // namespace coppice::explorer
