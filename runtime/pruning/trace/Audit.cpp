// Audit.cpp: evaluates the steps of a history.
#include "runtime/pruning/trace/Audit.h"

namespace coppice::pruning {

using abi::Bits;
using abi::Op;

Bits Audit::compute(const Step &step, std::span<const uint8_t> input) const {
  switch (step.op) {
  case Op::Input: return step.a < input.size() ? input[step.a] : 0;
  case Op::Ite: return values[values[step.a] != 0 ? step.b : step.c];
  default:
    return abi::apply(step.op, step.width, history[step.a].width, values[step.a],
                      step.op == Op::Extract ? step.b : values[step.b]);
  }
}

std::variant<uint8_t, Audit::Origin> Audit::byteAt(uint64_t address, StepId time) const {
  for (;;) {
    const StepId id = history.writers(address - address % 8, 1 << address % 8, time)[address % 8];
    const Step &writer = history[id];
    if (id == 0 || writer.kind == StepKind::Clobber || (writer.flags & kUnknown))
      return Origin{id, address};
    if (writer.kind == StepKind::Fill)
      return static_cast<uint8_t>(values[writer.c]);
    if (writer.kind == StepKind::Store)
      return static_cast<uint8_t>(values[writer.c] >> 8 * (address - writer.address));
    address += history.sourceOf(id) - writer.address;
    time = id;
  }
}

bool Audit::isInMemory(StepId reader, uint64_t address, uint8_t byte) {
  const auto contents = byteAt(address, reader);
  if (const auto *written = std::get_if<uint8_t>(&contents))
    return *written == byte;
  return seen.try_emplace(std::get<Origin>(contents), byte).first->second == byte;
}

bool Audit::loadHolds(StepId id) {
  for (uint64_t index = 0; index < history.sizeOf(id); ++index)
    if (!isInMemory(id, history[id].address + index, values[id] >> 8 * index))
      return false;
  return true;
}

bool Audit::placeHolds(const Step &access, StepId id) const {
  if (access.a != 0 && (history[access.a].isSymbolic() || values[access.a] != access.address))
    return false;
  if (access.b == 0)
    return true;
  const Step &extent = history[access.b];
  const uint64_t word = extent.address - extent.address % 8;
  return history.writers(word, 0x80, id)[7] == access.b && access.address >= (word ^ kExtents);
}

StepId Audit::check(std::span<const uint8_t> input, LabelValues labels, SwitchSides sides) {
  values.resize(std::min<size_t>(values.size(), std::max<StepId>(history.start(), 1)));
  seen.clear();
  for (StepId id = values.size(); id < history.now(); ++id) {
    const Step &step = history[id];
    Bits &value = values.emplace_back(history.bitsOf(id));
    bool holds = true;
    switch (step.kind) {
    case StepKind::Copy:
    case StepKind::Compute:
      value = step.kind == StepKind::Copy ? values[step.a] : compute(step, input);
      holds = (step.flags & (kSymbolic | kUnknown)) || value == history.bitsOf(id);
      break;
    case StepKind::Derived:
    case StepKind::Load:
      if (step.isSymbolic()) {
        const std::optional<Bits> labelled = labels(history.labelOf(id));
        holds = labelled.has_value();
        value = labelled.value_or(0);
      }
      holds &= step.kind == StepKind::Derived || (placeHolds(step, id) && loadHolds(id));
      break;
    case StepKind::Scan:
    case StepKind::Store:
    case StepKind::Fill:
    case StepKind::Move: holds = placeHolds(step, id); break;
    case StepKind::Switch: holds = sides(step.b, values[step.a]) == step.value; break;
    case StepKind::Branch:
    case StepKind::Jump:
    case StepKind::Require:
    case StepKind::Assume:
    case StepKind::Fix: holds = values[step.a] == step.value; break;
    case StepKind::Constant:
    case StepKind::Clobber:
    case StepKind::Hold:
    case StepKind::Enter:
    case StepKind::Barrier: break;
    }
    if (!holds)
      return id;
  }
  return 0;
}

} // namespace coppice::pruning
