// Flow.h: the flow tables, which say where control can go and what each instruction may write. The
// plugin writes them into a section of the executor that only the explorer reads.
//
// The section is laid out as the tables of Analyses.h are, and uses its terms. Functions are
// numbered as in the program tables, and blocks and instructions as in CodeIds.h. Function 0 and
// instance 0 stand for all opaque code; it has no blocks, and its one call is instruction 0.
#pragma once

#include "coppice/abi/Analyses.h"
#include "coppice/abi/CodeIds.h"

namespace coppice::abi {

inline constexpr const char *kFlowSection = "coppice_flow";

/// What holds of an instruction in any instance, as bits.
struct Trait {
  enum : uint16_t {
    Fork = 1 << 0, ///< A conditional branch, a switch, or an indirect jump or call.
    Call = 1 << 1,
    Direct = 1 << 2, ///< A call that names an instrumented function.
    Return = 1 << 3,
    Stops = 1 << 4,   ///< A call that never returns, though it may throw or jump.
    Throws = 1 << 5,  ///< An exception may come out of it...
    Unwinds = 1 << 6, ///< ...and leave the function with no landing.
    Jumps = 1 << 7,   ///< A longjmp may come out of it.
    ReturnsTwice = 1 << 8,
    SidePoints = 1 << 9, ///< Side `s` sets its point plus `s`.

    // The ways in which it can be a bug.
    Faults = 1 << 10,
    Repeats = 1 << 11, ///< It closes a loop, or is a recursive call.
    Allocates = 1 << 12,
    ChecksLeaks = 1 << 13,

    Unmodelled = 1 << 14, ///< It names a loss that may hide any effect.
  };
};

struct FlowTable {
  enum Table : uint8_t {
    // As in Analyses.h.
    Lives,
    Periods,
    Offsets,
    Sets,

    FirstBlocks, ///< For each function; one more ends them.
    // For each block.
    FirstInstructions, ///< One more ends them.
    /// Lists. Those of a branch or a switch are its sides. A call's first is where it returns to.
    Successors,
    // For each instruction.
    Traits,
    Points, ///< The point that is set just before it runs, or kNoPoint.

    SiteInstructions, ///< For each site, its first instruction, or 0.

    // For each instance.
    Functions,
    Relevance, ///< A Matters.
    Callees,   ///< Lists of pairs: an instruction, and an instance that it may call.
    Writes,    ///< Likewise, with a set that it may write or free.

    Roots, ///< The instances that the C library calls of its own accord.
    kTableCount,
  };
};

using FlowTables = WordTables<FlowTable>;

} // namespace coppice::abi
