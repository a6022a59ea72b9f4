// Precondition.cpp: runs the live steps forwards on variables, which is the same as substituting
// them backwards, and makes each expression once.
#include "runtime/pruning/facts/Precondition.h"

namespace coppice::pruning {

using expr::Op;

bool Precondition::complete(Slice &taken, std::span<const Expr *const> after) {
  constexpr uint64_t kMostExpressions = 8'000;
  slice = &taken;
  failed = false;
  const uint64_t limit = built + kMostExpressions;
  values.assign(taken.end - taken.cut, nullptr);
  auto condition = taken.conditions.rbegin();
  for (StepId id = taken.cut; id < taken.end && !failed; ++id) {
    usesPins = id >= taken.firstEnd;
    if (condition != taken.conditions.rend() && *condition == id)
      addCondition(*condition++);
    else if (taken.isLive(id) && !taken.isPinned(id))
      values[id - taken.cut] = express(id, history[id]);
    failed |= built > limit;
  }
  if (failed)
    return false;

  usesPins = true;
  std::vector<const Expr *> &conditions = taken.result.fact.conditions;
  for (const Slice::Equality &equality : taken.equalities)
    conditions.push_back(conditionOf(equality));
  present.clear();
  if (taken.end == history.now())
    for (const Expr *later : after)
      conditions.push_back(carry(later));
  return !failed;
}

const Expr *Precondition::conditionOf(const Slice::Equality &equality) {
  const Expr *contents = nullptr;
  uint64_t value = 0;
  forEachByte(equality.mask, [&](unsigned byte) {
    const Expr *next = byteAt(equality.word + byte, equality.time);
    if (next->isConstant())
      return;
    value |= (equality.value >> 8 * byte & 0xff) << (contents ? contents->width() : 0);
    contents = contents ? context.binary(Op::Concat, next, contents) : next;
  });
  ++built;
  return contents ? context.binary(Op::Eq, contents, context.constant(value, contents->width()))
                  : context.boolean(true);
}

const Expr *Precondition::carry(const Expr *condition) {
  bool changes = false;
  variables.forEachIn(condition, [&](uint64_t location) {
    const auto [entry, isNew] = present.try_emplace(location);
    if (isNew)
      entry->second = byteAt(location, slice->end);
    const Expr *contents = entry->second;
    changes |= contents->op() != Op::Input || !variables.isVariable(contents->byte()) ||
               variables.locationOf(contents->byte()) != location;
  });
  built += changes ? 2 * condition->depth() : 0;
  return changes ? variables.replaceIn(condition, [&](uint64_t at) { return present.lookup(at); })
                 : condition;
}

const Expr *Precondition::express(StepId id, const Step &step) {
  if (step.kind == StepKind::Copy)
    return unlessSettled(step.a);
  if (step.kind == StepKind::Load)
    return expressLoad(id, step);
  if (step.kind != StepKind::Compute)
    return nullptr;
  const std::array operands{step.a, step.b, step.c};
  if (!step.isSymbolic() && llvm::none_of(std::span(operands).first(abi::operandCount(step.op)),
                                          [&](StepId operand) { return unlessSettled(operand); }))
    return nullptr;
  ++built;
  return compute(context, step, [&](StepId operand) { return valueOf(operand); });
}

const Expr *Precondition::expressLoad(StepId id, const Step &load) {
  const unsigned size = (load.width + 7) / 8;
  if (const unsigned offset = load.address % kWordSize; offset + size <= kWordSize) {
    const Word word = wordOf(load.address);
    const auto mask = static_cast<ByteMask>(maskOfWidth(load.width) << offset);
    const auto writers = history.writers(word, mask, id);
    const std::span<const StepId> own = std::span(writers).subspan(offset, size);
    const StepId last = std::ranges::max(own);
    if (last < slice->cut && !load.isSymbolic() && usesPins && !(mask & ~slice->pinOn(word).mask))
      return nullptr;
    if (last >= slice->cut && std::ranges::min(own) == last) {
      const Step &store = history[last];
      if (store.kind == StepKind::Store && store.address == load.address &&
          history[store.c].width == load.width)
        return load.isSymbolic() ? valueOf(store.c) : unlessSettled(store.c);
    }
  }
  const Expr *value = byteAt(load.address, id);
  for (unsigned byte = 1; byte < size; ++byte)
    value = context.binary(Op::Concat, byteAt(load.address + byte, id), value);
  built += size;
  return value->isConstant() && !load.isSymbolic() ? nullptr
                                                   : context.extract(value, 0, load.width);
}

const Expr *Precondition::unlessSettled(StepId id) {
  if (id >= slice->cut)
    return values[id - slice->cut];
  const Step &step = history[id];
  if (step.kind == StepKind::Constant)
    return nullptr;
  const Word word = wordOfRegister(step.slot);
  if (usesPins && slice->pinOn(word).mask == maskOfWidth(step.width))
    return nullptr;
  const Expr *value = variables.of(word);
  for (unsigned byte = 1; 8 * byte < step.width; ++byte)
    value = context.binary(Op::Concat, variables.of(word + byte), value);
  built += step.width / 8;
  return context.extract(value, 0, step.width);
}

const Expr *Precondition::valueOf(StepId id) {
  if (const Expr *value = unlessSettled(id))
    return value;
  const bool isKnown = !(history[id].flags & (kUnknown | kSymbolic));
  failed |= !isKnown;
  return context.constant(isKnown ? history.bitsOf(id) : 0, history[id].width);
}

const Expr *Precondition::byteAt(uint64_t location, StepId time) {
  if (isRegister(location)) {
    const StepId definition = history.definition(registerAt(location));
    if (definition >= slice->cut)
      return byteOf(context, valueOf(definition), location % kWordSize);
  }
  while (!isRegister(location)) {
    time = history.writers(wordOf(location), maskOf(location), time)[location % kWordSize];
    if (time < slice->cut)
      break;
    const Step &write = history[time];
    const uint64_t offset = location - write.address;
    if (write.kind != StepKind::Move)
      return byteOf(context, valueOf(write.c), write.kind == StepKind::Store ? offset : 0);
    location = history.sourceOf(time) + offset;
  }
  const Pin pin = slice->pinOn(wordOf(location));
  return usesPins && pin.mask & maskOf(location)
             ? context.constant(pin.value >> location % kWordSize * 8, 8)
             : variables.of(location);
}

void Precondition::addCondition(StepId id) {
  const Step &step = history[id];
  const Expr *subject = unlessSettled(step.a);
  if (!subject)
    return;
  Literal literal{nullptr, subject, step.value, 0};
  if (step.kind == StepKind::Switch) {
    const SwitchSite site = switchSites(step.b);
    literal.condition = switches.condition(subject, site.cases, step.value);
    literal.sideCount = site.sides;
  } else {
    literal.condition =
        context.binary(Op::Eq, subject, context.constant(step.value, subject->width()));
    literal.sideCount = subject->width() == 1 ? 2 : 0;
  }

  Alternative &result = slice->result;
  if (id >= slice->firstEnd)
    return result.fact.conditions.push_back(literal.condition);
  result.literals.push_back(literal);
  result.assumes |= step.kind == StepKind::Assume && result.literals.size() == 1;
}

} // namespace coppice::pruning
