#include "passes/analysis/TableData.h"

#include <numeric>

using namespace llvm;

namespace coppice::analysis {

std::vector<uint32_t> sortedLists(uint32_t count, ArrayRef<ListEntry> entries) {
  std::vector<uint32_t> ends(count + 1);
  for (const auto &[list, item] : entries)
    ++ends[list + 1];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<uint32_t> items(entries.size());
  for (const auto &[list, item] : entries)
    items[ends[list]++] = item;

  std::vector<uint32_t> words(count + 1, count + 1);
  uint32_t *first = items.data();
  for (uint32_t list = 0; list < count; ++list) {
    uint32_t *end = items.data() + ends[list];
    std::sort(first, end);
    words.insert(words.end(), first, std::unique(first, end));
    words[list + 1] = words.size();
    first = end;
  }
  return words;
}

std::vector<uint32_t> indexed(ArrayRef<std::vector<uint32_t>> parts) {
  std::vector<uint32_t> all(parts.size() + 1, parts.size() + 1);
  for (const auto &[index, part] : enumerate(parts)) {
    append_range(all, part);
    all[index + 1] = all.size();
  }
  return all;
}

} // namespace coppice::analysis
