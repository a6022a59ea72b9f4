// Trace.h: one path's trace, where it lies in shared memory. The program under test may have
// damaged the records and the nodes; the rest can be trusted.
#pragma once

#include "coppice/abi/Trace.h"

#include <span>

namespace coppice::pruning {

struct Trace {
  enum class End : uint8_t {
    Missing, ///< The path was not traced, or not to its end.
    Halted,  ///< An instruction ended it: by an exit, a fault or a failed assumption.
    CutOff,  ///< A signal or a limit did.
  };

  std::span<const abi::TraceRecord> records;
  std::span<const abi::Node> nodes;
  uint32_t decisions = 0;
  uint64_t layout = 0;
  End end = End::Missing;
  bool hasStartUp = false; ///< It begins where its process did.
  /// A loss says that skipped calls go unexplored, so the replay need not break at one.
  bool passesSkips = false;
};

} // namespace coppice::pruning
