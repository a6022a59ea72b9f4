// Machine.cpp: the start-up, checkpoints, and the end of a path.
#include "runtime/pruning/trace/Machine.h"

namespace coppice::pruning {

void Machine::addConstants(std::span<const uint64_t> symbols) {
  const History &history = steps.history();
  for (const abi::CodeConstant &constant : std::span(code.constants).subspan(1)) {
    abi::Bits value = constant.op == Op::Input ? symbols[constant.a] : constant.value;
    unsigned width = constant.width;
    if (constant.op > Op::Input) {
      if ((steps[constant.a].flags | steps[constant.b].flags) & kUnknown)
        width = abi::kTooWide;
      else
        value = abi::apply(constant.op, width, steps[constant.a].width, history.bitsOf(constant.a),
                           history.bitsOf(constant.b));
    }
    steps.known(StepKind::Constant, value, width);
  }
}

void Machine::readProcess() {
  std::vector<uint64_t> symbols;
  while (reader.peek() == Traced::Symbol)
    symbols.push_back(reader.take(Traced::Symbol).value);
  if (!reader.expect(symbols.size() == code.symbolCount))
    return;
  addConstants(symbols);

  constexpr size_t kMostRanges = 1 << 12;
  while (llvm::is_contained({Traced::Global, Traced::ReadOnly, Traced::Unbounded}, reader.peek())) {
    const Record range = reader.take(reader.peek());
    if (!isMemory(range.address, range.value) || !reader.expect(unbounded.size() < kMostRanges))
      return;
    if (range.kind == Traced::Global)
      steps.objects().addGlobal({range.address, range.value}, range.label, range.detail);
    else if (range.kind == Traced::ReadOnly)
      steps.objects().addReadOnly({range.address, range.value});
    else
      unbounded.push_back({range.address, range.value});
  }
  steps.objects().sort();
  std::erase_if(unbounded, [&](const AddressRange &range) {
    return steps.objects().isReadOnly(range.start, range.size);
  });
}

void Machine::replayStartUp() {
  startUp = StartUp::Running;
  layout = reader.source().layout;
  readProcess();
  awaitControl();
  run();
  if (startUp == StartUp::Done)
    return;
  startUp = StartUp::Failed;
  reader.fail("the program takes no input");
}

Machine::Saved Machine::save() const {
  return {steps.mark(), next, static_cast<uint32_t>(landings.size()), inputsMade, kernel};
}

void Machine::rewind(size_t checkpointCount) {
  if (startUp != StartUp::Done)
    return;
  assert(checkpointCount <= checkpoints.size() && "that checkpoint has not been reached");
  checkpoints.resize(checkpointCount);
  saved.resize(checkpointCount + 1);
  const Saved &state = saved.back();
  steps.undo(state.mark);
  next = state.next;
  landings.resize(state.landings);
  inputsMade = state.inputsMade;
  kernel = state.kernel;
  decisions = checkpoints.empty() ? 0 : checkpoints.back().firstDecision;
  isResuming = !checkpoints.empty();
  isPlaced = hasReleased = hasPaused = false;
  paused.clear();
  stop.reset();
}

bool Machine::seek() {
  if (!checkpoints.empty())
    reader.seek(Traced::Decision, decisions);
  else if (reader.seek(Traced::Snapshot, 0))
    reader.take(Traced::Snapshot);
  isPlaced = true;
  return reader.expect(reader.source().layout == layout, "memory is laid out differently") &&
         !reader.problem();
}

bool Machine::follow(const Trace &trace) {
  if (startUp == StartUp::Failed)
    return false;
  reader.open(trace);
  if (startUp == StartUp::Missing &&
      reader.expect(trace.hasStartUp && !trace.records.empty(), "the start-up was not traced"))
    replayStartUp();
  rewind(checkpoints.size());
  return startUp == StartUp::Done && seek();
}

Machine::Stop Machine::advance(Replay::Pauses pauses) {
  if (startUp != StartUp::Done || (!isPlaced && !seek()))
    return Stop::Broken;
  if (stop == Stop::Checkpoint || stop == Stop::Pause)
    stop.reset();
  run(pauses);
  return reader.problem() ? Stop::Broken : *stop;
}

void Machine::rewindToPause(StepId time) {
  while (paused.back().first != time)
    paused.pop_back();
  while (!checkpoints.empty() && checkpoints.back().time >= time)
    checkpoints.pop_back();
  steps.undo(paused.back().second);
  stop = Stop::Broken;
}

bool Machine::pausesAt(const Operation &call, Replay::Pauses pauses) {
  const History &history = steps.history();
  hasPaused = !hasPaused && (call.flags & abi::kBegins) &&
              pauses({history.now(), decisions, call.instruction, history.currentFrame()});
  if (hasPaused) {
    paused.emplace_back(history.now(), steps.mark());
    stop = Stop::Pause;
  }
  return hasPaused;
}

bool Machine::admit(const Operation &operation) {
  switch (reader.peek()) {
  case Traced::Snapshot:
    if (reader.expect(startUp == StartUp::Running)) {
      startUp = StartUp::Done;
      sharesMapping = reader.look().detail != 0;
      steps.passSnapshot();
      saved.push_back(save());
      stop = Stop::Checkpoint;
    }
    return false;
  case Traced::Decision:
    if (!reader.expect(startUp == StartUp::Done && reader.look().value == decisions &&
                       decisions < reader.source().decisions))
      return false;
    isResuming = !isResuming;
    if (isResuming) {
      const History &history = steps.history();
      checkpoints.push_back(
          {history.now(), decisions, operation.instruction, history.currentFrame()});
      saved.push_back(save());
      stop = Stop::Checkpoint;
    } else {
      while (reader.peek() == Traced::Decision)
        reader.expect(reader.take(Traced::Decision).value == decisions++);
    }
    return false;
  case Traced::None:
  case Traced::Culprit:
    if (!endsByCutOff())
      explainFault(operation);
    return false;
  default: return true;
  }
}

bool Machine::endsByCutOff() {
  if (!reader.isAtEnd() || reader.source().end != Trace::End::CutOff)
    return false;
  steps.barrier();
  stop = Stop::End;
  return true;
}

void Machine::halt() {
  if (reader.peek() == Traced::Culprit)
    reader.take(Traced::Culprit);
  if (endsByCutOff())
    return;
  reader.expect(reader.source().end == Trace::End::Halted, "the trace ends early");
  reader.expect(reader.isAtEnd() && decisions == reader.source().decisions);
  stop = Stop::End;
}

bool Machine::hasRoom(uint64_t more) {
  return reader.expect(steps.load() + more <= stepLimit, "the path has too many steps");
}

} // namespace coppice::pruning
