// StepWriter.cpp: works out the values of concrete steps, and keeps the frames.
#include "runtime/pruning/trace/StepWriter.h"

namespace coppice::pruning {

using abi::Bits;
using abi::Op;

StepWriter::Mark StepWriter::mark() const {
  const auto count = [](const auto &list) { return static_cast<uint32_t>(list.size()); };
  return {past.now(),
          past.currentFrame(),
          count(past.frames),
          count(past.redefinitions),
          count(past.scannedBytes),
          count(past.skipped)};
}

void StepWriter::undo(const Mark &mark) {
  for (; past.redefinitions.size() > mark.redefinitions; past.redefinitions.pop_back())
    past.definitions[past.redefinitions.back().index] = past.redefinitions.back().before;
  past.writes.undo(mark.time);
  past.objects.undo(mark.time);
  past.steps.truncate(mark.time);
  past.scannedBytes.resize(mark.scannedBytes);
  past.skipped.resize(mark.skippedCalls);

  past.stack.resize(past.frames[mark.frame].depth + 1);
  for (FrameId id = mark.frame; !isOnStack(id); id = past.frames[id].parent)
    past.stack[past.frames[id].depth] = id;
  past.frames.resize(mark.frames);
  returnTo(mark.frame);
}

StepId StepWriter::known(StepKind kind, Bits value, unsigned width, StepId a, StepId b, StepId c) {
  if (width == 0 || width > abi::kMaxWidth)
    return add(kind, abi::kMaxWidth, kUnknown, a, b, c, 0, 0);
  value &= abi::maskOf(width);
  return add(kind, width, 0, a, b, c, value, value >> 64);
}

StepId StepWriter::symbolicDerived(abi::Label label, unsigned width, StepId a, StepId b) {
  return add(StepKind::Derived, width, kSymbolic, a, b, 0, label, 0);
}

StepId StepWriter::compute(Op op, unsigned width, StepId a, StepId b, StepId c) {
  const Step *steps = past.steps.data();
  const unsigned flags =
      (steps[a].flags | steps[b].flags | steps[c].flags) & (kSymbolic | kUnknown);
  Bits value = 0;
  if (flags == 0)
    value = op == Op::Ite ? past.bitsOf(steps[a].value != 0 ? b : c)
                          : abi::apply(op, width, steps[a].width, past.bitsOf(a), past.bitsOf(b));
  return add(StepKind::Compute, width, flags & kSymbolic ? kSymbolic : flags, a, b, c, value,
             value >> 64, op);
}

StepId StepWriter::computeWith(Op op, StepId a, uint64_t b) {
  const unsigned from = past.steps[a].width;
  return compute(op, abi::isComparison(op) ? 1 : from, a, constant(b, from));
}

StepId StepWriter::extract(StepId a, unsigned lowest, unsigned width) {
  const Bits value = past.bitsOf(a) >> lowest & abi::maskOf(width);
  return add(StepKind::Compute, width, past.steps[a].flags & (kSymbolic | kUnknown), a, lowest, 0,
             value, value >> 64, Op::Extract);
}

StepId StepWriter::input(uint32_t index) {
  return add(StepKind::Compute, 8, kSymbolic, index, 0, 0, 0, 0, Op::Input);
}

StepId StepWriter::resized(StepId a, unsigned width) {
  const unsigned from = past.steps[a].width;
  return from == width ? a : from > width ? extract(a, 0, width) : compute(Op::ZExt, width, a);
}

StepId StepWriter::loadConstant(StepId pointer, uint64_t address, unsigned width, uint64_t value) {
  return add(StepKind::Derived, width, 0, pointer, 0, 0, value & abi::maskOf(width), address);
}

StepId StepWriter::scan(Place place, std::span<const uint8_t> bytes) {
  const size_t first = past.scannedBytes.size();
  past.scannedBytes.insert(past.scannedBytes.end(), bytes.begin(), bytes.end());
  return add(StepKind::Scan, 0, 0, place.pointer, place.extent, bytes.size(), first, place.address);
}

StepId StepWriter::store(Place place, StepId value) {
  const Step &stored = past.steps[value];
  const unsigned width = stored.width;
  const StepId step = add(StepKind::Store, width, stored.flags & (kSymbolic | kUnknown),
                          place.pointer, place.extent, value, stored.value, place.address);
  past.writes.add(step, place.address, width / 8);
  return step;
}

void StepWriter::write(StepKind kind, Place place, uint64_t size, StepId c) {
  if (size != 0)
    past.writes.add(add(kind, 0, past.steps[c].flags & kSymbolic, place.pointer, place.extent, c,
                        size, place.address),
                    place.address, size);
}

StepId StepWriter::fix(StepId a, uint64_t value) {
  return add(StepKind::Fix, past.steps[a].width, 0, a, 0, 0, value, 0);
}

void StepWriter::hold(StepId a) {
  if (past.steps[a].kind != StepKind::Constant)
    note(StepKind::Hold, a);
}

bool StepWriter::isOnStack(FrameId id) const {
  const uint32_t depth = past.frames[id].depth;
  return depth < past.stack.size() && past.stack[depth] == id;
}

bool StepWriter::push(Frame next) {
  constexpr uint32_t kMostRegisters = 1 << 25;
  const Frame &parent = frame();
  next.parent = past.currentFrame();
  next.depth = parent.depth + 1;
  next.start = past.now();
  next.firstRegister = parent.firstRegister + parent.registerCount;
  if (next.depth > History::kMaxDepth || next.registerCount > 1 << History::kRegisterBits ||
      next.firstRegister > kMostRegisters)
    return false;
  next.context =
      contexts.try_emplace({parent.context, next.call, next.function}, contexts.size() + 1)
          .first->second;
  if (past.definitions.size() < next.firstRegister + next.registerCount)
    past.definitions.resize(next.firstRegister + next.registerCount);
  past.stack.push_back(past.frames.size());
  past.frames.push_back(next);
  returnTo(past.stack.back());
  return true;
}

void StepWriter::returnTo(FrameId id) {
  const Frame &current = past.frames[id];
  past.stack.resize(current.depth + 1);
  firstRegister = current.firstRegister;
  depthBits = current.depth << History::kRegisterBits;
}

} // namespace coppice::pruning
