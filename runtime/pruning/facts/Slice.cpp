// Slice.cpp: the walk, and the rules that say which conditions stay.
#include "runtime/pruning/facts/Slice.h"

namespace coppice::pruning {

static bool isFork(const Step &step) {
  return step.kind == StepKind::Branch || step.kind == StepKind::Switch ||
         step.kind == StepKind::Jump;
}

Slice::Result Slice::take(const Fact &after, bool ended, StepId from, Pinning how) {
  cut = from;
  pinning = how;
  outcome = Result::Done;
  for (firstEnd = std::min(cut + 1, history.now());
       firstEnd < history.now() && !(history[firstEnd].flags & kFirst);)
    ++firstEnd;
  end = quietFrom();
  marks.assign(end - cut, 0);
  leaves.clear();
  earlier.clear();
  liveness.clear();
  conditions.clear();
  equalities.clear();
  result = {.literals = {}, .fact = {.pins = {}, .conditions = {}, .tests = after.tests}};
  result.fact.paths = after.paths;
  instructionNeed = ended && end == history.now() ? kLive : 0;
  if (end == history.now())
    start(after);

  for (StepId id = end; id-- > cut && outcome == Result::Done;) {
    const Step &step = history[id];
    visit(id, step);
    if (step.flags & kFirst)
      instructionNeed = 0;
  }
  visits += end - cut;

  std::vector<Pin> &pins = result.fact.pins;
  pins.reserve(leaves.size());
  llvm::append_range(pins, llvm::make_second_range(leaves));
  std::ranges::sort(pins, {}, &Pin::word);
  return outcome;
}

llvm::DenseSet<abi::InstructionId> Slice::firmDecisions(StepId from) {
  llvm::DenseSet<abi::InstructionId> found;
  firm = &found;
  take({}, /*ended=*/false, from, Pinning::Everything);
  firm = nullptr;
  return found;
}

/// The earliest step from which nothing wanted can follow; else the present.
StepId Slice::quietFrom() {
  StepId quiet = history.now();
  for (StepId id = quiet; wants.slices() && id-- > cut;) {
    const Step &step = history[id];
    if (!isFork(step) && step.kind != StepKind::Barrier)
      continue;
    if (!wants.isQuiet(step.instruction, step.slot))
      break;
    // A transfer of control comes from elsewhere than its instruction.
    if (!(step.flags & kTransfer))
      quiet = id;
  }
  while (quiet > cut && quiet < history.now() && !(history[quiet].flags & kFirst))
    --quiet;
  return quiet;
}

void Slice::start(const Fact &after) {
  result.fact.horizon = after.horizon;
  result.fact.firmHorizon = after.firmHorizon;
  result.fact.age = after.age;
  for (const Pin &pin : after.pins) {
    const Need need = kLive | (pin.loose && pinning == Pinning::Addresses ? kLoose : kPinned) |
                      (pin.firm ? kFirm : 0);
    if (pin.mask != 0)
      needWord({pin.word, pin.mask, need, Valued::All, end, pin.value});
    if (pin.held != 0 && pinning != Pinning::Everything)
      return fail(Result::NeedsMorePins);
    if (pin.held != 0)
      needWord({pin.word, pin.held, need, Valued::None, end, 0});
  }

  llvm::SmallDenseMap<Word, ByteMask, 16> mentioned;
  for (const Expr *condition : after.conditions)
    variables.forEachIn(condition, [&](uint64_t at) { mentioned[wordOf(at)] |= maskOf(at); });
  for (auto [word, mask] : mentioned) {
    if (pinning == Pinning::AllConcrete)
      if (const Contents contents = state.read(word, mask); contents.known != 0) {
        needWord({word, contents.known, kLive | kPinned | kFirm, Valued::All, end, contents.value});
        mask &= ~contents.known;
      }
    const Need need = kLive | kFirm | (pinning == Pinning::Everything ? kPinned : 0);
    if (mask != 0)
      needWord({word, mask, need, Valued::None, end, 0});
  }
}

void Slice::keep(Need need) {
  instructionNeed |= need & ~kPinned;
  result.fact.horizon = kNoHorizon;
  if (need & kFirm)
    result.fact.firmHorizon = kNoHorizon;
}

void Slice::visit(StepId id, const Step &step) {
  const Need need = marks[id - cut];
  if (need != 0)
    keep(need);
  switch (step.kind) {
  case StepKind::Constant: return;
  case StepKind::Copy:
  case StepKind::Compute:
  case StepKind::Derived: return need != 0 ? visitValue(id, step, need) : void();
  case StepKind::Load:
  case StepKind::Scan:
  case StepKind::Store:
  case StepKind::Fill:
  case StepKind::Move:
  case StepKind::Clobber: return visitAccess(id, step);
  case StepKind::Enter:
    if (wants.slices()) {
      const Horizon here = horizonAt(history.frame(step.slot).depth, wants.flow.depthOf(step.a));
      result.fact.horizon = std::min(result.fact.horizon, here);
      result.fact.firmHorizon = std::min(result.fact.firmHorizon, here);
    }
    return;
  case StepKind::Barrier:
    if (step.flags & kTransfer || wants.controlsPoint(step.instruction) ||
        needOfInstruction(id, step) != 0)
      fail(Result::Blocked);
    return;
  default: return visitCondition(id, step);
  }
}

void Slice::visitValue(StepId id, const Step &step, Need need) {
  unsigned count = step.kind == StepKind::Compute ? abi::operandCount(step.op) : 1;
  if (step.kind == StepKind::Derived) {
    count = 3;
    need = marks[id - cut] |= kPinned;
    if (step.isSymbolic() && pinning != Pinning::Everything)
      return fail(Result::NeedsMorePins);
  }
  const std::array operands{step.a, step.b, step.c};
  for (const StepId operand : std::span(operands).first(count))
    needValue(operand, need);
}

/// An instruction that no live value comes from still matters if it can fault, or if at another
/// address it would overwrite a live location.
Slice::Need Slice::needOfInstruction(StepId id, const Step &step) {
  if (instructionNeed == 0 &&
      (wants.controlsBug(step.instruction) ||
       (wants.slices() ? liveness.isWrittenBy(step.instruction, id) : step.kind != StepKind::Load)))
    instructionNeed = kLive;
  return instructionNeed;
}

void Slice::visitAccess(StepId id, const Step &step) {
  const Need need = needOfInstruction(id, step);
  if (need == 0)
    return;
  keep(need);
  needValue(step.a, need | kPinned);
  needExtent(step, need);
  if (step.kind == StepKind::Move)
    needValue(step.c, need | kPinned);

  const Need own = marks[id - cut];
  if (own != 0 && step.kind == StepKind::Scan) {
    needRange(step.address, history.scanned(id), id, own);
  } else if (own != 0 && step.kind == StepKind::Load) {
    const auto bytes = std::bit_cast<std::array<uint8_t, kWordSize>>(step.value);
    needRange(step.address, std::span(bytes).first((step.width + 7) / 8), id, own);
  }
}

Slice::Need Slice::needOfFork(StepId id, const Step &fork) {
  if (!wants.slices())
    return kLive | kFirm;
  if (instructionNeed != 0)
    return instructionNeed;
  if (wants.areOtherSidesQuiet(fork))
    return 0;
  const bool controlsBug = wants.controlsBug(fork.instruction);
  if (wants.controlsPoint(fork.instruction)) {
    if (!controlsBug) {
      wants.noteUse(fork.instruction);
      result.fact.age = std::min(result.fact.age, wants.age());
    }
    return kLive | kFirm;
  }

  const uint32_t depth = history.frame(fork.slot).depth;
  const bool isCall = wants.flow.isCall(fork.instruction);
  const uint32_t joinDepth = isCall ? 0 : wants.flow.joinDepth(fork.instruction);
  const Horizon join = joinDepth == Flow::kNoJoin ? 0 : horizonAt(depth + isCall, joinDepth);
  if (result.fact.horizon > join)
    return result.fact.firmHorizon > join ? kLive | kFirm : kLive;
  const bool matters = controlsBug || liveness.isWrittenBy(fork.instruction, id) ||
                       (!isCall && liveness.isDefinedIn(fork, id));
  return matters ? kLive : 0;
}

void Slice::visitCondition(StepId id, const Step &step) {
  // No side is run where an assumption fails, so none could keep it on behalf of this one.
  const bool always = step.kind == StepKind::Assume || !wants.slices();
  const Need need =
      isFork(step) ? needOfFork(id, step) : needOfInstruction(id, step) | (always ? kLive : 0);
  if (need == 0)
    return;
  keep(need);
  result.decides |= id < firstEnd;
  if (firm && need & kFirm && history[step.a].isSymbolic())
    firm->insert(step.instruction);
  if (step.kind != StepKind::Hold)
    return keepCondition(id, step, need);
  for (const StepId operand : {step.a, step.b, step.c})
    needValue(operand, need | kPinned);
}

void Slice::keepCondition(StepId id, const Step &step, Need need) {
  const Step &operand = history[step.a];
  const bool isBit = step.kind == StepKind::Branch || step.kind == StepKind::Require ||
                     step.kind == StepKind::Assume;
  const bool asFormula = operand.isSymbolic() ? pinning != Pinning::Everything
                                              : pinning == Pinning::Addresses && isBit;
  if (asFormula)
    conditions.push_back(id);
  needValue(step.a, asFormula ? need : need | kPinned);
}

} // namespace coppice::pruning
