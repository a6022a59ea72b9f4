// Step.h: what a path did, in a small vocabulary. Each executed instruction becomes a few steps.
//
// The steps of an instruction are exact: from any state, not just this path's, in which its Branch,
// Switch, Require, Assume and Fix steps hold, the instruction does what the other steps say. Those
// five come before the effects that rely on them, and hold on every input of the path.
//
// A step is *symbolic* if its value can differ among the inputs of the path, as far as its label or
// its operands tell. Nothing else about a step depends on the input.
#pragma once

#include "coppice/abi/CodeIds.h"
#include "coppice/abi/Node.h"

namespace coppice::pruning {

using StepId = uint32_t;  ///< Also a time. 0 is no step.
using FrameId = uint32_t; ///< One call of a function. 0 is no frame.

/// `a`, `b` and `c` are the operands.
enum class StepKind : uint8_t {
  // Values.
  Constant, ///< Never defines a register, so it means the same at every time.
  Copy,     ///< `a`, at the same width.
  /// `op` on the operands, as in abi/Opcodes.def. For Extract, `b` is the lowest bit, and for
  /// Input, `a` is the index.
  Compute,
  /// Some function of the operands alone, which may be Scans. If it is symbolic it has a label. It
  /// can be concrete though an operand is not, if the path leaves that operand one value.
  Derived,
  /// `width` bits at `address`, at most 64. `a`, unless 0, is a concrete step that gave the
  /// address.
  /// `b` is the extent; see below. `c` is the label if it is symbolic.
  Load,
  /// Reads `c` bytes at `address`, for a Derived. `a` and `b` are as for Load. History::scanned
  /// gives the bytes.
  Scan,

  // Writes at `address`. `a` and `b` are as for Load.
  Store,   ///< The `width` bits of `c`, at most 64.
  Fill,    ///< Each of History::sizeOf bytes becomes the byte `c`.
  Move,    ///< That many bytes come from the concrete address `c`, as they were just before.
  Clobber, ///< That many bytes get contents that are not known.

  // Conditions.
  Branch,  ///< Control went where the one bit `a` being `value` leads.
  Switch,  ///< It went to side `value` of site `b`, by the selector `a`.
  Jump,    ///< An indirect call or jump went to `value`, which is `a`.
  Require, ///< The one bit `a` was `value`; otherwise the instruction faults or has other steps.
  Assume,  ///< The same, but the inputs on which a passed one fails are never run.
  Fix,     ///< `a` was `value`. This step is concrete, and can be an operand.
  Hold,    ///< The instruction depends on the operands in a way that has no expression.

  // The rest.
  Enter,   ///< Block `a` (0 for the exit) was reached in frame `slot`. Its phis come just before.
  Barrier, ///< The instruction depends on state that has no location, such as opaque code's.
};

enum StepFlag : uint8_t {
  kSymbolic = 1,
  kFirst = 2,   ///< It is the first step of its instruction.
  kUnknown = 4, ///< It is concrete, but its value was not recorded.
  /// On a Barrier: control came here in a way that the program's flow does not show, by an
  /// exception, a longjmp, or into or out of a callback.
  kTransfer = 8,
};

/// A register of the frame at some depth of the call stack. 0 is no register.
using Register = uint32_t;

struct Step {
  StepKind kind;
  abi::Op op;
  uint8_t width;
  uint8_t flags;
  abi::InstructionId instruction;
  uint32_t a, b, c;
  /// For a value, the register that it defines; one that defines none is used within its
  /// instruction alone. For Branch, Switch, Jump, Enter and Barrier, the frame.
  uint32_t slot;
  /// The low 64 bits, unless it is symbolic or unknown. A Load has those of its concrete bytes.
  uint64_t value;
  uint64_t address; ///< Of an access; History knows what else it may hold.

  bool isSymbolic() const { return flags & kSymbolic; }
};

/// Some state of the executor is memory too, in words that no program can reach.
///
/// The *extent* of a block or a local is the word at `kExtents | start`. Its low half is the size,
/// and its high half is 1 plus the analyses' origin; both are 0 unless the object lives. Each half
/// is written by a Store of its own, the high one last. An access names that last Store in `b` (0
/// for other memory), and relies on the high half, and on the low half if that is concrete. If it
/// is symbolic, steps of their own check it.
inline constexpr uint64_t kExtents = uint64_t{1} << 56;

/// Other such words, which are read and written by ordinary steps.
inline constexpr uint64_t kCapacities = uint64_t{2} << 56; ///< Or'ed with an object's start.
inline constexpr uint64_t kInputsMade = uint64_t{3} << 56; ///< A hash of the input objects so far.
inline constexpr uint64_t kKernel = uint64_t{4} << 56;     ///< A hash of the system calls so far.

} // namespace coppice::pruning
