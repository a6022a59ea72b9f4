// Learner.cpp: a join is `(g1 or g2) and (g1 implies q1) and (g2 implies q2)` for sides g and their
// conditions q. A condition that all sides share, or that holds at the node anyway, needs no guard.
#include "runtime/pruning/facts/Learner.h"

namespace coppice::pruning {

using expr::Op;

namespace {

bool excludes(const Alternative &one, const Alternative &other) {
  return llvm::any_of(one.literals, [&](const Literal &a) {
    return llvm::any_of(other.literals, [&](const Literal &b) {
      return a.subject == b.subject && a.side != b.side;
    });
  });
}

bool areDisjoint(std::span<const Alternative> alternatives) {
  for (size_t one = 0; one < alternatives.size(); ++one)
    for (size_t other = 0; other < one; ++other)
      if (!excludes(alternatives[one], alternatives[other]))
        return false;
  return true;
}

/// Whether disjoint alternatives leave no state out, or only such as an assumption discards.
bool areExhaustive(std::span<const Alternative> alternatives) {
  return llvm::all_of(alternatives, [&](const Alternative &each) {
    return each.literals.size() == 1 &&
           each.literals[0].subject == alternatives[0].literals[0].subject &&
           (each.literals[0].sideCount == alternatives.size() ||
            (each.assumes && each.literals[0].side == 1));
  });
}

} // namespace

std::optional<std::vector<const Expr *>> heldValues(const Scene &scene, std::span<const Pin> pins) {
  std::vector<const Expr *> values;
  for (const Pin &pin : pins)
    forEachByte(pin.held, [&](unsigned byte) {
      values.push_back(scene.state.expressionAt(pin.word + byte));
    });
  if (llvm::is_contained(values, nullptr))
    return std::nullopt;
  for (const Expr *&value : values)
    value = scene.premises.reduce(value);
  return values;
}

std::optional<Alternative> Learner::carryBack(const Fact &after, bool ended, StepId cut,
                                              Pinning pinning) {
  if (after.holdsBytes())
    pinning = Pinning::Everything;
  for (;;) {
    const Slice::Result result = slice.take(after, ended, cut, pinning);
    if (result == Slice::Result::Blocked)
      return std::nullopt;
    if (pinning == Pinning::Everything)
      return std::move(slice.result);
    if (result == Slice::Result::Done && precondition.complete(slice, after.conditions)) {
      formulas.simplify(slice.result.fact.conditions);
      if (!formulas.isTooLarge(slice.result.fact.conditions))
        return std::move(slice.result);
    }
    pinning = result == Slice::Result::Done && pinning == Pinning::Addresses ? Pinning::AllConcrete
                                                                             : Pinning::Everything;
  }
}

bool Learner::isImplied(const Expr *condition) {
  ++precondition.built;
  const Expr *instance = scene.state.instantiate(condition);
  return instance && scene.premises.implies(instance);
}

void Learner::joinConditions(std::span<Alternative> alternatives,
                             std::vector<const Expr *> &joined) {
  expr::Context &context = scene.context;
  llvm::SmallDenseMap<const Expr *, size_t, 32> sharers;
  for (const Alternative &each : alternatives)
    for (const Expr *condition : each.fact.conditions)
      ++sharers[condition];
  const bool disjoint = areDisjoint(alternatives);
  const bool assumes = alternatives.size() == 1 && alternatives[0].assumes;

  const Expr *any = context.boolean(false);
  for (const Alternative &each : alternatives) {
    const Expr *guard = context.boolean(true);
    for (const Literal &literal : each.literals)
      guard = context.binary(Op::And, guard, literal.condition);
    const Expr *own = guard;
    for (const Expr *condition : each.fact.conditions) {
      if ((sharers[condition] == alternatives.size() && !assumes) || isImplied(condition))
        joined.push_back(condition);
      else if (disjoint)
        joined.push_back(context.binary(Op::Or, context.negate(guard), condition));
      else
        own = context.binary(Op::And, own, condition);
    }
    any = context.binary(Op::Or, any, own);
  }
  if (!disjoint || !areExhaustive(alternatives))
    joined.push_back(any);
}

/// A held byte that the path has fixed matches by its value, whatever it came from.
void Learner::pinFixedBytes(Fact &fact) {
  for (Pin &pin : fact.pins)
    forEachByte(pin.held, [&](unsigned byte) {
      const Expr *value = scene.state.expressionAt(pin.word + byte);
      if (!value || !(value = scene.premises.reduce(value))->isConstant())
        return;
      pin.value |= static_cast<uint64_t>(value->value()) << 8 * byte;
      pin.mask |= maskOf(byte);
      pin.held &= ~maskOf(byte);
    });
}

std::optional<Fact> Learner::join(std::vector<Alternative> alternatives) {
  // A side that was pinned has no literals to tell it from the others.
  const bool pinsAll =
      llvm::any_of(alternatives, [](const Alternative &each) { return each.fact.holdsBytes(); });
  std::vector<const Expr *> conditions;
  if (!pinsAll)
    joinConditions(alternatives, conditions);
  else
    for (const Alternative &each : alternatives) {
      llvm::append_range(conditions, each.fact.conditions);
      for (const Literal &literal : each.literals)
        conditions.push_back(literal.condition);
    }

  Fact joined = std::move(alternatives.front().fact);
  for (const Alternative &each : llvm::drop_begin(alternatives))
    joined.absorb(each.fact);
  joined.conditions = std::move(conditions);
  if (!pinsAll) {
    formulas.simplify(joined.conditions);
    formulas.extractPins(joined, scene.state);
    return joined;
  }
  if (!joined.conditions.empty()) {
    auto pinned = carryBack(joined, false, scene.history.now(), Pinning::Everything);
    if (!pinned)
      return std::nullopt;
    joined = std::move(pinned->fact);
  }
  pinFixedBytes(joined);
  return joined;
}

bool Learner::coversSiblings(const Alternative &alternative, const Expr *condition) {
  if (alternative.decides)
    return false;
  const Fact &fact = alternative.fact;
  if (!fact.holdsBytes()) {
    const Expr *instance = scene.state.instantiate(conjunction(scene.context, fact.conditions));
    return instance && scene.premises.proves(instance);
  }
  // The side's condition must not narrow what the held bytes can be.
  const auto values = heldValues(scene, fact.pins);
  if (!values)
    return false;
  const std::vector<uint32_t> linked = scene.premises.linkedTo(*values).bytes;
  return llvm::none_of(scene.context.support(condition),
                       [&](uint32_t byte) { return llvm::binary_search(linked, byte); });
}

uint64_t Learner::takeWork() {
  constexpr uint64_t kVisitsPerWork = 60, kExpressionsPerWork = 6;
  return std::exchange(slice.visits, 0) / kVisitsPerWork +
         std::exchange(precondition.built, 0) / kExpressionsPerWork;
}

} // namespace coppice::pruning
