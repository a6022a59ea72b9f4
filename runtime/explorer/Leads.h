// Leads.h: the decisions that have lately steered paths towards wanted code, by data and control
// dependence alone. That is a guess, so the sides of the others wait longer, and are never dropped.
#pragma once

#include "coppice/abi/Tables.h"

#include <llvm/ADT/DenseMap.h>

namespace coppice::explorer {

class Leads {
public:
  /// A decision's site, and the site in the user's code that is blamed for it.
  using Key = std::pair<abi::SiteId, abi::SiteId>;

  /// Tells what the slice of one more path says of a decision on it.
  void note(Key key, bool leads) {
    unsigned &count = slicesWithout[key];
    count = leads ? 0 : count + 1;
  }

  bool isIdle(Key key) const { return slicesWithout.lookup(key) >= kPatience; }

private:
  static constexpr unsigned kPatience = 2;

  llvm::DenseMap<Key, unsigned> slicesWithout; ///< In a row.
};

} // namespace coppice::explorer
