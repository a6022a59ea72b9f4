// Compass.h: how far places and paths are from the targets that are not yet reached.
// Distances are in forks, and only grow. They guide the search, and prove nothing.
#pragma once

#include "runtime/explorer/Coverage.h"
#include "runtime/explorer/Tree.h"
#include "runtime/pruning/flow/Distances.h"

namespace coppice::explorer {

class Compass {
public:
  static constexpr uint32_t kInfinite = pruning::Distances::kInfinite;

  Compass(const Program &program, const Coverage &coverage, const pruning::Graph &graph);

  uint32_t distanceOf(const Side &side);

  /// From the nearer side of a branch of the user's; infinite for site 0.
  uint32_t distanceOf(abi::SiteId branch);

  /// The nearest of the user's branches on the path that has this coverage map, whether or not it
  /// depended on the input; 0 if none leads to a target.
  abi::SiteId approachOf(std::span<const uint8_t> map);

  /// Whether the function, or any that it calls, has a target.
  bool encloses(uint32_t function);

private:
  void refresh();
  void rankBranches();
  void findEnclosing();

  const Program &program;
  const Coverage &coverage;
  const pruning::Graph &graph;
  pruning::Distances distances;
  uint64_t version;
  std::vector<std::pair<uint32_t, abi::SiteId>> branches; ///< By distance, which is finite.
  std::vector<bool> enclosing;                            ///< For each function.
};

} // namespace coppice::explorer
