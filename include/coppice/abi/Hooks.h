// Hooks.h: the declarations of Hooks.def, and of what the plugin defines for the executor.
#pragma once

#include "coppice/abi/Layout.h"
#include "coppice/abi/Node.h"
#include "coppice/abi/Tables.h"

#include <cstdint>

namespace coppice::abi {

inline constexpr unsigned kArgumentSlots = 256;

/// The constant part of an operation, packed to fit one register. `from` is the width of the first
/// operand. `detail` is the lowest bit for Extract, 1 to negate a comparison, and the concrete
/// condition for Ite.
enum class Shape : uint32_t {};

constexpr Shape makeShape(Op op, unsigned width, unsigned from, unsigned detail = 0) {
  return Shape{static_cast<unsigned>(op) | width << 8 | from << 16 | detail << 24};
}
constexpr Op opOf(Shape shape) { return static_cast<Op>(static_cast<uint32_t>(shape) & 0xff); }
constexpr unsigned widthOf(Shape shape) { return static_cast<uint32_t>(shape) >> 8 & 0xff; }
constexpr unsigned fromOf(Shape shape) { return static_cast<uint32_t>(shape) >> 16 & 0xff; }
constexpr unsigned detailOf(Shape shape) { return static_cast<uint32_t>(shape) >> 24; }

/// Hooks save the caller's registers, so that a call that is not made costs no spills.
#define COPPICE_HOOK extern "C" __attribute__((preserve_most))

#define HOOK(Name, Result, Parameters) COPPICE_HOOK Result __coppice_##Name Parameters;
#define VARIABLE(Name, Type, Count) extern "C" Type __coppice_##Name[Count];
#include "coppice/abi/Hooks.def"

extern "C" {
extern const TablesHeader __coppice_tables;
extern uint8_t __coppice_coverage[];
extern const uint64_t __coppice_symbols[]; ///< A count, and the addresses that Code.h uses.
extern Global __coppice_globals[];         ///< Ends with a null address.
[[gnu::weak]] extern const Skippable __coppice_skippable[]; ///< So does this.
}

} // namespace coppice::abi
