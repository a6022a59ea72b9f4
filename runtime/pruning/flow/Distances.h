// Distances.h: how many forks lie between a place and the nearest wanted point, for directed
// search.
//
// A way may go into callees, or past a call at no cost. The call stack is not known, so a way may
// also go out to any caller, at a price; but never out of a callee that it went into.
#pragma once

#include "runtime/pruning/flow/Graph.h"

#include <functional>

namespace coppice::pruning {

class Distances {
public:
  /// No wanted point can be reached.
  static constexpr uint32_t kInfinite = UINT32_MAX;
  /// In forks, for each function that a way leaves.
  static constexpr uint32_t kReturnPrice = 4;
  /// For a site that has no instruction: far, but not out of reach.
  static constexpr uint32_t kUnknownPlace = kInfinite - 1;

  Distances(const Graph &graph, std::function<bool(uint32_t point)> wants);

  /// Call it after the wanted points changed.
  void update();

  /// From one side of a branch or a switch; 0 if that side is wanted. For any other site, from its
  /// instruction, whatever `side` is.
  uint32_t from(abi::SiteId site, uint32_t side) const;

private:
  /// A function's exit, or a run of instructions of which only the last can matter.
  using Node = uint32_t;

  struct Edge {
    enum Kind : uint8_t { Within, Inwards, Outwards };

    Node from;
    uint32_t price;
    Kind kind;
  };

  void addEdges(abi::InstructionId instruction);
  void addContinuations(Node from, abi::InstructionId instruction, uint32_t price, Edge::Kind kind);
  void spread(Edge::Kind barred);
  Node entryOf(uint32_t function) const;
  Node exitOf(uint32_t function) const { return function; }

  const Graph &graph;
  std::function<bool(uint32_t)> wants;
  std::vector<Node> nodes;                          ///< For each instruction.
  std::vector<llvm::SmallVector<Edge, 2>> arrivals; ///< For each node.
  std::vector<uint32_t> distances;                  ///< Likewise.
  std::vector<abi::InstructionId> ends;             ///< The last of each run.
  Node afterJump;                                   ///< Leads to wherever setjmp returns.
};

} // namespace coppice::pruning
