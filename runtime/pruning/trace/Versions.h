// Versions.h: a map that remembers each state of each entry, and can forget the latest ones.
#pragma once

#include "runtime/pruning/trace/Step.h"

#include <llvm/ADT/DenseMap.h>

#include <vector>

namespace coppice::pruning {

inline constexpr StepId kEndOfTime = UINT32_MAX;

/// An entry starts as `State{}`. Keys lie below 2^63. A change invalidates all references.
template <typename State> class Versions {
public:
  const State &before(uint64_t key, StepId time) const {
    const auto entry = entries.find(key);
    if (entry == entries.end())
      return versions[0].state;
    const Version *version = &versions[latest[entry->second]];
    while (version->step >= time && version->depth != 0)
      version = &versions[versions[version->skip].step >= time ? version->skip : version->previous];
    return version->state;
  }

  /// A copy of the entry's latest state, for `step` to change. Steps come in order.
  State &change(uint64_t key, StepId step) {
    const auto [entry, isNew] = entries.try_emplace(key, latest.size());
    if (isNew)
      latest.push_back(0);
    const uint32_t previous = std::exchange(latest[entry->second], versions.size());
    const Version &last = versions[previous];
    const Version &far = versions[last.skip];
    const bool doubles = last.depth - far.depth == far.depth - versions[far.skip].depth;
    const uint32_t skip = doubles ? far.skip : previous;
    Version &next = versions.emplace_back(last);
    next.step = step;
    next.entry = entry->second;
    next.previous = previous;
    next.skip = skip;
    ++next.depth;
    return next.state;
  }

  /// Forgets the changes from `time` on.
  void undo(StepId time) {
    for (; versions.size() > 1 && versions.back().step >= time; versions.pop_back())
      latest[versions.back().entry] = versions.back().previous;
    if (entries.size() > kSpareEntries + 2 * versions.size())
      dropUnusedEntries();
  }

  size_t size() const { return versions.size(); }
  size_t memoryUsage() const {
    return entries.getMemorySize() + latest.capacity() * sizeof(uint32_t) +
           versions.capacity() * sizeof(Version);
  }

private:
  /// Most paths write where the ones before did, so emptied entries stay, up to about this many.
  static constexpr size_t kSpareEntries = 1 << 20;

  /// The skips are those of a skew-binary list, so a search among n states takes log n hops.
  struct Version {
    State state;
    StepId step;
    uint32_t entry;
    uint32_t previous, skip, depth;
  };

  void dropUnusedEntries() {
    llvm::DenseMap<uint64_t, uint32_t> kept;
    std::vector<uint32_t> keptLatest;
    for (const auto &[key, entry] : entries) {
      if (latest[entry] == 0)
        continue;
      for (uint32_t version = latest[entry]; version != 0; version = versions[version].previous)
        versions[version].entry = keptLatest.size();
      kept[key] = keptLatest.size();
      keptLatest.push_back(latest[entry]);
    }
    entries = std::move(kept);
    latest = std::move(keptLatest);
  }

  llvm::DenseMap<uint64_t, uint32_t> entries;
  std::vector<uint32_t> latest; ///< For each entry.
  std::vector<Version> versions{1};
};

} // namespace coppice::pruning
