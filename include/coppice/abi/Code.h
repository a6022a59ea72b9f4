// Code.h: the code tables, which say what each block of the lowered program computes. Only the
// explorer reads them, to replay a trace. Their section holds a CodeHeader and then each array in
// the header's order, with no padding.
//
// Values are flattened to their scalar leaves. Each leaf that an instruction computes has a
// register; an instruction that only rearranges leaves has no operation.
#pragma once

#include "coppice/abi/CodeIds.h"
#include "coppice/abi/Node.h"
#include "coppice/abi/Tables.h"

namespace coppice::abi {

struct CodeHeader {
  uint32_t version;
  uint32_t constants;
  uint32_t functions;
  uint32_t operations;
  uint32_t edges;
  uint32_t phis;
  uint32_t operands;
  uint32_t lines;     ///< A SourceLine for each InstructionId.
  uint32_t registers; ///< A byte for each: its width, or one of the codes below.
  uint32_t symbols;   ///< The length of `__coppice_symbols`.
};

/// A register of the function, or with this bit, the number of a constant.
using Operand = uint32_t;
inline constexpr Operand kConstantOperand = 1U << 31;

/// The first registers hold values that do not outlive their instruction. The parameters follow.
inline constexpr uint32_t kScratchRegisters = 2;

inline constexpr uint8_t kUnusedParameter = 0;
inline constexpr uint8_t kCopiedParameter = 254; ///< It points to a struct passed by value.
inline constexpr uint8_t kTooWide = 255;         ///< No opcode applies, and no trace holds it.

/// Op::Constant is `value`, and Op::Input is entry `a` of `__coppice_symbols`. Other opcodes apply
/// to the earlier constants `a` and `b`. Constant 0 is not used.
struct CodeConstant {
  uint64_t value;
  uint32_t a;
  uint32_t b;
  Op op;
  uint8_t width;
  std::array<uint8_t, 6> reserved;
};

struct CodeFunction {
  BlockId entry;
  uint32_t firstOperation; ///< Its operations end where those of the next function begin.
  uint32_t firstRegister;
  uint32_t registerCount;
  uint32_t parameterCount;
  uint8_t isCallback; ///< Its entry is traced.
  uint8_t makesLocals;
  uint8_t isVariadic;
  uint8_t reserved;
};

/// `a`, `b` and `c` are operands. But where there is a *list*, it is `c` operands from number `b`
/// on, and *sides* are `c` edges from number `b` on.
enum class Action : uint8_t {
  Unsupported, ///< It cannot be replayed.
  Compute,     ///< `op`, at `width`. Extract takes the lowest bits.
  Derive,      ///< Some function of the list.
  SaveStack,
  RestoreStack,
  Scope,          ///< The local `a` comes to life, or with kEnds, leaves it.
  StartArguments, ///< Fills the va_list at `a`.
  Pad,            ///< Receives an exception.
  Goto,           ///< One side.
  Return,         ///< The list.
  Resume,
  // Calls pass the list. An exception takes edge `d`, unless that is 0.
  Call, ///< Function number `a`.
  CallOpaque,
  CallSystem, ///< Opaque, but the trace tells all that it reads and writes.

  // Only these make decisions.
  CallIndirect, ///< The address `a`.
  CallPrimitive,
  Load,   ///< `width` bits at `a`.
  Store,  ///< `b` at `a`.
  Fill,   ///< `c` bytes at `a` with `b`.
  Move,   ///< `c` bytes to `a` from `b`.
  Local,  ///< Of `a` times `b` bytes.
  Check,  ///< That `a` holds.
  Branch, ///< On `a`; two sides, false first.
  Switch, ///< On `a`; the sides of site `d`.
  Jump,   ///< To the side whose address is `a`. Theirs are the operands from number `d` on.
};

enum OperationFlag : uint8_t {
  kBegins = 1,   ///< It is the first of its instruction.
  kUntraced = 2, ///< A Branch that input cannot reach.
  kEnds = 4,
  kMayBeTail = 8,
  kReturnsTwice = 16,
  kMayFault = 32, ///< A Derive that calls opaque code.
};

enum class Primitive : uint8_t {
#define PRIMITIVE(Name, Symbol, Arguments) Name,
#include "coppice/abi/Primitives.def"
};

struct Operation {
  Action action;
  Op op;
  uint8_t width;
  uint8_t flags;
  InstructionId instruction;
  uint32_t target;  ///< The first register that it defines.
  uint32_t results; ///< How many it defines. A result that nothing uses has none.
  uint32_t a, b, c, d;
};

/// Edge 0 is not used.
struct Edge {
  BlockId block;
  uint32_t operation;
  uint32_t firstPhi;
  uint32_t phiCount;
};

struct Phi {
  InstructionId instruction;
  uint32_t target;
  Operand source;
};

} // namespace coppice::abi
