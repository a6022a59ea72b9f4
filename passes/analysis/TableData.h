// TableData.h: holds the tables of abi/Analyses.h or abi/Flow.h while they are made.
#pragma once

#include "coppice/abi/Analyses.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>

#include <vector>

namespace coppice::analysis {

using Table = abi::AnalysisTables::Table;

/// A list's index, and one of its items.
using ListEntry = std::pair<uint32_t, uint32_t>;

/// Each list is sorted, and has each item once.
std::vector<uint32_t> sortedLists(uint32_t count, llvm::ArrayRef<ListEntry> entries);

/// Where each part starts, where the last one ends, and then the parts.
std::vector<uint32_t> indexed(llvm::ArrayRef<std::vector<uint32_t>> parts);

template <typename Names> class OwnedTables {
public:
  using Table = Names::Table;

  std::vector<uint32_t> &operator[](Table table) { return tables[table]; }
  const std::vector<uint32_t> &operator[](Table table) const { return tables[table]; }

  void setLists(Table table, uint32_t count, llvm::ArrayRef<ListEntry> entries) {
    tables[table] = sortedLists(count, entries);
  }
  void setLists(Table table, llvm::ArrayRef<std::vector<uint32_t>> lists) {
    tables[table] = indexed(lists);
  }

  abi::WordTables<Names> view() const {
    abi::WordTables<Names> result;
    llvm::copy(tables, result.tables.begin());
    return result;
  }
  /// In the layout of the binary.
  std::vector<uint32_t> words() const { return indexed(tables); }

private:
  std::array<std::vector<uint32_t>, Names::kTableCount> tables;
};

using TableData = OwnedTables<abi::AnalysisTable>;

/// Owns the memory of an abi::BitSpan.
class BitSet {
public:
  explicit BitSet(size_t count) : words(abi::BitSpan::wordsFor(count)) {}
  operator abi::BitSpan() { return {words.data()}; }
  bool has(uint32_t index) const { return words[index / 64] >> index % 64 & 1; }

private:
  std::vector<uint64_t> words;
};

} // namespace coppice::analysis
