// Formulas.cpp: simplification that needs no solver.
#include "runtime/pruning/facts/Formulas.h"

#include "runtime/expr/Conditions.h"

#include <llvm/ADT/MapVector.h>

namespace coppice::pruning {

using expr::ByteSet;
using expr::Op;

namespace {

constexpr size_t kMostConditions = 160;
constexpr unsigned kMostNodes = 6'000;
constexpr size_t kMostSetsOfAByte = 128;

} // namespace

const Expr *conjunction(expr::Context &context, std::span<const Expr *const> conditions) {
  const Expr *all = context.boolean(true);
  for (const Expr *condition : conditions)
    all = context.binary(Op::And, all, condition);
  return all;
}

bool Formulas::isValid(const Expr *condition) {
  if (const Traits known = traits.lookup(condition); known.wasTried)
    return known.isValid;
  domains.reset();
  const bool valid = !domains.assume(context.negate(condition));
  Traits &entry = traits[condition];
  entry.wasTried = true;
  return entry.isValid = valid;
}

const Expr *Formulas::conditionFor(uint32_t byte, const ByteSet &values) {
  auto &known = onBytes[byte];
  for (const auto &[set, condition] : known)
    if (set == values)
      return condition;
  const bool negated = values.size() > 128;
  llvm::SmallVector<expr::Range> ranges;
  (negated ? ~values : values).forEach([&](uint8_t value) {
    if (ranges.empty() || ranges.back().high + 1 != value)
      ranges.push_back({value, value});
    ranges.back().high = value;
  });
  const Expr *condition =
      context.literal(expr::inAnyRange(context, context.input(byte), ranges), !negated);
  if (known.size() == kMostSetsOfAByte)
    known.clear();
  known.emplace_back(values, condition);
  return condition;
}

void Formulas::simplify(std::vector<const Expr *> &conditions) {
  struct OnByte {
    ByteSet values = ByteSet::all();
    const Expr *whole = nullptr; ///< A condition that says it all.
  };
  constexpr unsigned kShallow = 4;
  llvm::SmallMapVector<uint32_t, OnByte, 8> bytes;
  std::vector<const Expr *> pending = std::exchange(conditions, {});
  while (!pending.empty()) {
    const Expr *condition = pending.back();
    pending.pop_back();
    const bool positive = !condition->isNot();
    const Expr *atom = positive ? condition : condition->operand(0);
    if (condition->isConstant()) {
      if (condition->is(0))
        conditions.push_back(condition);
    } else if (solver::isTabular(condition)) {
      OnByte &entry = bytes[condition->byte()];
      const ByteSet own = context.truthSet(condition);
      if (own.within(entry.values))
        entry.whole = condition;
      else if (!entry.values.within(own))
        entry.whole = nullptr;
      entry.values = entry.values & own;
    } else if (atom->op() == (positive ? Op::And : Op::Or) && sizeOf(atom) < kMostNodes) {
      for (const Expr *part : atom->operands())
        pending.push_back(context.literal(part, positive));
    } else if (!isValid(condition)) {
      conditions.push_back(condition);
    }
  }
  for (const auto &[byte, entry] : bytes)
    if (entry.values != ByteSet::all())
      conditions.push_back(entry.whole && entry.whole->depth() <= kShallow
                               ? entry.whole
                               : conditionFor(byte, entry.values));
  std::ranges::sort(conditions, {}, &Expr::id);
  conditions.erase(llvm::unique(conditions), conditions.end());
}

void Formulas::extractPins(Fact &fact, const State &state) {
  std::vector<Pin> pins;
  llvm::erase_if(fact.conditions, [&](const Expr *condition) {
    if (condition->isConstant() || !solver::isTabular(condition) ||
        !variables.isVariable(condition->byte()))
      return false;
    const ByteSet values = context.truthSet(condition);
    if (!values.single())
      return false;
    const uint64_t location = variables.locationOf(condition->byte());
    const Contents contents = state.read(wordOf(location), maskOf(location));
    if (contents.known == 0 || contents.value >> location % kWordSize * 8 != values.min())
      return false;
    const Pin pin{wordOf(location), contents.value, contents.known, 0, true};
    mergePins(pins, {&pin, 1});
    return true;
  });
  mergePins(fact.pins, pins);
}

unsigned Formulas::sizeOf(const Expr *root) {
  expr::descend(root, stack, [&](const Expr *node) -> const Expr * {
    if (traits.lookup(node).size != 0)
      return nullptr;
    unsigned size = 1;
    for (const Expr *operand : node->operands()) {
      const unsigned own = traits.lookup(operand).size;
      if (own == 0)
        return operand;
      size += own;
    }
    traits[node].size = std::min<unsigned>(size, UINT16_MAX);
    return nullptr;
  });
  return traits.lookup(root).size;
}

bool Formulas::isTooLarge(std::span<const Expr *const> conditions) {
  uint64_t size = 0;
  for (const Expr *condition : conditions)
    size += sizeOf(condition);
  return conditions.size() > kMostConditions || size > kMostNodes;
}

} // namespace coppice::pruning
