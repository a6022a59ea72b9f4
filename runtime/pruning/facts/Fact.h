// Fact.h: a condition on the locations at a checkpoint, from which nothing wanted follows.
//
// Every fact *covers* the node that it was learnt at: it holds on each input that gets there. So
// a fact stays true if its locations are pinned to what they hold at that node instead.
#pragma once

#include "runtime/expr/Expr.h"
#include "runtime/pruning/trace/Step.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>

#include <vector>

namespace coppice::pruning {

using expr::Expr;

/// The address of an aligned word of memory, or a register. A *location* is one byte of a word.
using Word = uint64_t;
using ByteMask = uint8_t;

inline constexpr uint64_t kRegisters = uint64_t{8} << 56;
inline constexpr unsigned kWordSize = 8;

constexpr Word wordOf(uint64_t location) { return location & ~uint64_t{kWordSize - 1}; }
constexpr ByteMask maskOf(uint64_t location) { return 1 << location % kWordSize; }
constexpr Word wordOfRegister(Register name) { return kRegisters | uint64_t{name} * kWordSize; }
constexpr bool isRegister(uint64_t location) { return location & kRegisters; }
constexpr Register registerAt(uint64_t location) { return (location & ~kRegisters) / kWordSize; }

/// The bytes that a value of this width fills.
constexpr ByteMask maskOfWidth(unsigned width) { return (1U << (width + 7) / 8) - 1; }

/// All the bits of the bytes in the mask.
constexpr uint64_t bitsIn(ByteMask mask) {
  const uint64_t spread = uint64_t{mask} * 0x0101'0101'0101'0101 & 0x8040'2010'0804'0201;
  return ((spread + 0x7f7f'7f7f'7f7f'7f7f) >> 7 & 0x0101'0101'0101'0101) * 0xff;
}

template <typename Visit> void forEachByte(ByteMask mask, Visit visit) {
  for (unsigned rest = mask; rest != 0; rest &= rest - 1)
    visit(static_cast<unsigned>(std::countr_zero(rest)));
}

struct Pin {
  Word word = 0;
  uint64_t value = 0; ///< Zero outside `mask`.
  ByteMask mask = 0;  ///< These bytes have that value.
  ByteMask held = 0;  ///< These depend on the input just as they do at the fact's node.
  bool firm = false;  ///< Data and control dependence alone lead from it to a wanted point.
  /// It only saves a formula, since the word has always had this value. Carried back over a write,
  /// it becomes a condition on what was written.
  bool loose = false;

  bool operator==(const Pin &) const = default;
};

/// A frame's depth in the high half, and a depth in its post-dominator tree in the low. Each join
/// that lies at least this deep is reached before the first step that the fact depends on.
using Horizon = uint64_t;
inline constexpr Horizon kNoHorizon = UINT64_MAX;

constexpr Horizon horizonAt(uint32_t frameDepth, uint32_t treeDepth) {
  return uint64_t{frameDepth} << 32 | treeDepth;
}

inline constexpr uint32_t kAgeless = UINT32_MAX;

struct Fact {
  std::vector<Pin> pins;                ///< In the order of their words.
  std::vector<const Expr *> conditions; ///< Over Variables. There are none if a byte is held.
  Horizon horizon = kNoHorizon;
  Horizon firmHorizon = kNoHorizon; ///< The same for the firm pins.

  /// The age of the goals when the oldest branch was kept for their sake.
  uint32_t age = kAgeless;
  double paths = 1;                     ///< About how many it stands for.
  llvm::SmallVector<uint32_t, 3> tests; ///< The numbers of a few tests among those.

  bool holdsBytes() const;

  /// Adds all of `other` but its conditions. Both must be about the same state.
  void absorb(const Fact &other);
};

/// Adds pins, in the order of their words, to others.
void mergePins(std::vector<Pin> &pins, std::span<const Pin> more);

/// What the instruction at a checkpoint has to do. Two with one subject and different sides
/// exclude each other.
struct Literal {
  const Expr *condition;
  const Expr *subject;
  uint64_t side;
  uint32_t sideCount; ///< How many sides there are; 0 if that is not known.
};

/// What one side of a node contributes: nothing wanted follows if the literals and the fact hold.
struct Alternative {
  llvm::SmallVector<Literal, 1> literals;
  Fact fact;
  bool decides = false; ///< The slice holds a condition of the checkpoint's instruction.
  bool assumes = false; ///< Nothing wanted follows if the literals fail, either.
};

} // namespace coppice::pruning
