// Tables.h: reads the program tables of the binary that the executor is linked into.
#pragma once

#include "coppice/abi/Hooks.h"

#include <algorithm>
#include <span>

namespace coppice::executor::tables {

template <typename Next, typename T> const Next *after(const T *array, uint32_t count) {
  return reinterpret_cast<const Next *>(array + count);
}

inline const abi::TablesHeader &header() { return abi::__coppice_tables; }

inline const abi::SwitchCase *cases() { return after<abi::SwitchCase>(&header(), 1); }

inline const abi::Function *functions() {
  return after<abi::Function>(after<abi::SourceFile>(cases(), header().cases), header().files);
}

inline const abi::Site *sites() { return after<abi::Site>(functions(), header().functions); }

inline std::span<const abi::SwitchCase> casesOf(abi::SiteId site) {
  return {cases() + sites()[site].firstCase, sites()[site].caseCount};
}

inline uint64_t sideOf(abi::SiteId site, uint64_t value) {
  const auto cases = casesOf(site);
  const auto match = std::ranges::lower_bound(cases, value, {}, &abi::SwitchCase::value);
  return match != cases.end() && match->value == value ? match->side : 0;
}

inline const char *strings() {
  const auto *points = after<abi::Point>(sites(), header().sites);
  return after<char>(after<abi::SourceLine>(points, header().points), header().lines);
}

/// What to say when symbolic data is lost at the site.
inline const char *lossAt(abi::SiteId site) { return strings() + sites()[site].name; }

} // namespace coppice::executor::tables
