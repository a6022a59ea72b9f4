// State.cpp: follows a location back to the step that computed it.
#include "runtime/pruning/facts/State.h"

#include "runtime/expr/Traversal.h"

namespace coppice::pruning {

using expr::Op;

const Expr *compute(expr::Context &context, const Step &step,
                    llvm::function_ref<const Expr *(StepId)> operand) {
  if (step.op == Op::Input)
    return context.input(step.a);
  const Expr *a = operand(step.a);
  if (step.op == Op::Extract)
    return context.extract(a, step.b, step.width);
  if (abi::operandCount(step.op) == 1)
    return context.convert(step.op, a, step.width);
  const Expr *b = operand(step.b);
  return step.op == Op::Ite ? context.ite(a, b, operand(step.c)) : context.binary(step.op, a, b);
}

const Expr *byteOf(expr::Context &context, const Expr *value, unsigned index) {
  if (value->width() <= 8 * index)
    return context.constant(0, 8);
  const unsigned width = std::min(value->width() - 8 * index, 8U);
  return context.convert(Op::ZExt, context.extract(value, 8 * index, width), 8);
}

void State::setNodes(std::span<const abi::Node> latest, uint32_t size, bool sameLabels) {
  nodes = latest;
  inputSize = size;
  if (!sameLabels)
    importer.reset();
}

void State::moved() {
  values.clear();
  words.clear();
  locations.clear();
  instances.clear();
  evaluator.setInput(constants);
}

bool State::isInitial(StepId writer) const {
  return writer == 0 || (writer < history.start() && history[writer].kind != StepKind::Store &&
                         history[writer].kind != StepKind::Fill);
}

State::Origin State::throughMoves(Origin origin) const {
  while (!isInitial(origin.writer) && history[origin.writer].kind == StepKind::Move) {
    const uint64_t from =
        history.sourceOf(origin.writer) + (origin.location - history[origin.writer].address);
    origin = {history.writers(wordOf(from), maskOf(from), origin.writer)[from % kWordSize], from};
  }
  return origin;
}

/// The bytes of a value that begins `shift` bytes into the word.
Contents State::contentsOf(StepId value, ByteMask mask, int shift) const {
  const Step &step = history[value];
  if (step.isSymbolic())
    return {.symbolic = mask};
  if (step.flags & kUnknown)
    return {};
  const uint64_t bits = shift < 0 ? step.value >> 8 * -shift : step.value << 8 * shift;
  return {bits & bitsIn(mask), mask};
}

Contents State::writtenBy(StepId writer, Word word, ByteMask mask) const {
  if (isInitial(writer)) {
    const Contents learnt = initial.lookup(word);
    return {learnt.value & bitsIn(mask), static_cast<ByteMask>(learnt.known & mask)};
  }
  const Step &step = history[writer];
  if (step.kind == StepKind::Store)
    return contentsOf(step.c, mask, static_cast<int>(step.address - word));

  Contents all;
  if (step.kind == StepKind::Clobber)
    return all;
  forEachByte(mask, [&](unsigned byte) {
    const Origin origin = throughMoves({writer, word + byte});
    Contents one;
    if (origin.writer == writer) {
      one = contentsOf(step.c, 1, 0);
    } else {
      one = writtenBy(origin.writer, wordOf(origin.location), maskOf(origin.location));
      one.value >>= origin.location % kWordSize * 8;
    }
    all.value |= one.value << 8 * byte;
    all.known |= (one.known != 0) << byte;
    all.symbolic |= (one.symbolic != 0) << byte;
  });
  return all;
}

void State::learn(StepId writer, Word word, ByteMask mask, uint64_t value) {
  forEachByte(mask, [&](unsigned byte) {
    const Origin origin = throughMoves({writer, word + byte});
    if (!isInitial(origin.writer))
      return;
    Contents &learnt = initial[wordOf(origin.location)];
    if (!(learnt.known & maskOf(origin.location)))
      learnt.value |= (value >> 8 * byte & 0xff) << origin.location % kWordSize * 8;
    learnt.known |= maskOf(origin.location);
  });
}

Contents State::read(Word word, ByteMask mask) const {
  if (isRegister(word)) {
    const StepId value = history.definition(registerAt(word));
    return value == 0 ? Contents{} : contentsOf(value, mask, 0);
  }
  // Only what is known is kept, since the rest may still be learnt.
  Contents &all = words[word];
  const ByteMask missing = mask & ~(all.known | all.symbolic);
  const auto add = [&](StepId writer, ByteMask bytes) {
    const Contents part = writtenBy(writer, word, bytes);
    all.value |= part.value;
    all.known |= part.known;
    all.symbolic |= part.symbolic;
  };
  if (missing != 0)
    forEachWriter(history, word, missing, history.now(), add);
  return {all.value & bitsIn(mask), static_cast<ByteMask>(all.known & mask),
          static_cast<ByteMask>(all.symbolic & mask)};
}

StepId State::writerOf(uint64_t location) const {
  if (isRegister(location))
    return history.definition(registerAt(location));
  return history.writers(wordOf(location), maskOf(location), history.now())[location % kWordSize];
}

const Expr *State::expressionOf(StepId root) {
  bool known = true;
  expr::descend(root, stack, [&](StepId id) -> StepId {
    if (values.contains(id) || !known)
      return 0;
    const Step &step = history[id];
    const Expr *value = nullptr;
    if (!step.isSymbolic()) {
      value = step.flags & kUnknown ? nullptr : context.constant(history.bitsOf(id), step.width);
    } else if (step.kind == StepKind::Load || step.kind == StepKind::Derived) {
      value = importer.import(history.labelOf(id), nodes, inputSize);
      if (value && value->width() != step.width)
        value = value->width() > step.width ? context.extract(value, 0, step.width)
                                            : context.convert(Op::ZExt, value, step.width);
    } else {
      const unsigned count = step.kind == StepKind::Copy ? 1 : abi::operandCount(step.op);
      const std::array operands{step.a, step.b, step.c};
      for (const StepId operand : std::span(operands).first(count))
        if (!values.contains(operand))
          return operand;
      const auto operand = [&](StepId each) { return values.lookup(each); };
      value = step.kind == StepKind::Copy ? operand(step.a) : compute(context, step, operand);
    }
    if ((known = value != nullptr))
      values[id] = value;
    return 0;
  });
  return values.lookup(root);
}

const Expr *State::expressionAt(uint64_t location) {
  if (const auto found = locations.find(location); found != locations.end())
    return found->second;
  const unsigned byte = location % kWordSize;
  const Contents contents = read(wordOf(location), maskOf(location));
  const Expr *result = contents.known ? context.constant(contents.value >> 8 * byte, 8) : nullptr;
  if (contents.symbolic) {
    StepId value = writerOf(location);
    unsigned index = byte;
    if (!isRegister(location)) {
      const Origin origin = throughMoves({value, location});
      const Step &write = history[origin.writer];
      value = write.c;
      index = write.kind == StepKind::Store ? origin.location - write.address : 0;
    }
    if (const Expr *whole = expressionOf(value))
      result = byteOf(context, whole, index);
  }
  return locations[location] = result;
}

const Expr *State::instantiate(const Expr *condition) {
  if (const auto found = instances.find(condition); found != instances.end())
    return found->second;
  bool known = true, concrete = true;
  for (const uint32_t index : context.support(condition)) {
    const Expr *value = variables.isVariable(index) ? expressionAt(variables.locationOf(index))
                                                    : context.input(index);
    known &= value != nullptr;
    if (!(concrete &= known && value->isConstant()))
      continue;
    if (index >= constants.size()) {
      constants.resize(2 * size_t{index} + 1);
      evaluator.setInput(constants);
    }
    constants[index] = static_cast<uint8_t>(value->value());
  }
  const auto contents = [&](uint64_t location) { return expressionAt(location); };
  return instances[condition] = concrete ? context.boolean(evaluator.holds(condition))
                                : known  ? variables.replaceIn(condition, contents)
                                         : nullptr;
}

} // namespace coppice::pruning
