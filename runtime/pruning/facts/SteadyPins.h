// SteadyPins.h: the pins on single-valued words, which no path has written since the snapshot.
// Facts share their lists of these, and matching passes over each until some path writes its word.
#pragma once

#include "runtime/pruning/facts/Fact.h"
#include "runtime/pruning/trace/History.h"

#include <llvm/ADT/DenseSet.h>

#include <bitset>
#include <set>
#include <unordered_map>

namespace coppice::pruning {

class SteadyPins {
public:
  struct List {
    std::vector<Pin> pins;
    std::vector<Pin> changed; ///< Those that have turned out not to be single-valued.
    size_t changesSeen = 0;
  };

  explicit SteadyPins(const History &history) : history(history) {}

  /// Takes those pins out that are single-valued so far. The list lives until `clear`.
  List *split(std::vector<Pin> &pins);

  /// Must see each step from the snapshot to the present before a list is asked about.
  void noteWrites(StepId from);

  /// The pins that a state has to be checked for.
  std::span<const Pin> doubtful(List &list) const;

  void clear() {
    lists.clear();
    bytes = 0;
  }

  size_t memoryUsage() const { return bytes; }

private:
  static constexpr size_t kFilterSize = 1 << 16;
  static size_t filterIndex(Word word) { return (word / kWordSize ^ word >> 26) % kFilterSize; }

  bool isSteady(const Pin &pin) const;
  void noteRange(uint64_t address, uint64_t size);

  const History &history;
  std::set<Word> watched;
  std::bitset<kFilterSize> filter; ///< Set for each word that is watched, and for few others.
  llvm::DenseSet<Word> written;
  std::unordered_multimap<size_t, List> lists;
  size_t bytes = 0;
};

} // namespace coppice::pruning
