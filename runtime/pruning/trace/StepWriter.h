// StepWriter.h: adds steps to a history, and takes them back. It knows nothing of code or traces.
#pragma once

#include "coppice/abi/Code.h"
#include "runtime/pruning/trace/History.h"

namespace coppice::pruning {

/// Where an access goes: the `a`, `b` and `address` of its step.
struct Place {
  uint64_t address;
  StepId pointer = 0;
  StepId extent = 0;
};

class StepWriter {
public:
  /// All that it takes to go back to some time.
  struct Mark {
    StepId time;
    FrameId frame;
    uint32_t frames, redefinitions, scannedBytes, skippedCalls;
  };

  const History &history() const { return past; }
  const Step &operator[](StepId id) const { return past.steps[id]; }
  Objects &objects() { return past.objects; }
  /// A measure of the memory in use, in steps.
  size_t load() const { return past.steps.size() + past.writes.size(); }

  Mark mark() const;
  void undo(const Mark &mark);
  void passSnapshot() { past.snapshotTime = past.now(); }

  /// The next steps belong to this instruction.
  void begin(abi::InstructionId id, bool isNew) {
    instruction = id;
    firstFlag = isNew ? kFirst : 0;
  }

  abi::InstructionId currentInstruction() const { return instruction; }

  // Values.
  StepId constant(uint64_t value, unsigned width = 64) {
    return known(StepKind::Constant, value, width);
  }
  /// A Constant or a Derived. Above the widest width, its value is unknown.
  StepId known(StepKind kind, abi::Bits value, unsigned width, StepId a = 0, StepId b = 0,
               StepId c = 0);
  StepId symbolicDerived(abi::Label label, unsigned width, StepId a, StepId b = 0);
  StepId copy(StepId source) {
    const Step &from = past.steps[source];
    return add(StepKind::Copy, from.width, from.flags & (kSymbolic | kUnknown), source, 0, 0,
               from.value, from.address);
  }
  /// An operand that the opcode does not have must be 0.
  StepId compute(abi::Op op, unsigned width, StepId a, StepId b = 0, StepId c = 0);
  /// With a constant for its second operand.
  StepId computeWith(abi::Op op, StepId a, uint64_t b);
  StepId extract(StepId a, unsigned lowest, unsigned width);
  StepId input(uint32_t index);
  /// Cuts or zero-extends, if need be.
  StepId resized(StepId a, unsigned width);
  StepId negated(StepId a) { return computeWith(abi::Op::Xor, a, 1); }
  StepId atMost(StepId a, StepId b) { return negated(compute(abi::Op::Ult, 1, b, a)); }

  // Memory.
  StepId load(Place place, unsigned width, uint64_t value, abi::Label label = 0) {
    return add(StepKind::Load, width, label != 0 ? kSymbolic : 0, place.pointer, place.extent,
               label, value & abi::maskOf(width), place.address);
  }
  /// A load from memory that never changes.
  StepId loadConstant(StepId pointer, uint64_t address, unsigned width, uint64_t value);
  StepId scan(Place place, std::span<const uint8_t> bytes);
  StepId store(Place place, StepId value);
  /// A Fill, a Move or a Clobber.
  void write(StepKind kind, Place place, uint64_t size, StepId c = 0);

  // Conditions, and the rest.
  StepId note(StepKind kind, StepId a = 0, uint64_t value = 0, uint32_t b = 0) {
    return add(kind, past.steps[a].width, past.steps[a].flags & kSymbolic, a, b, 0, value, 0);
  }
  /// A Branch, a Switch or a Jump.
  void control(StepKind kind, StepId a, uint64_t value, uint32_t b = 0) {
    past.steps[note(kind, a, value, b)].slot = past.currentFrame();
  }
  StepId fix(StepId a, uint64_t value);
  /// Unless it is a constant.
  void hold(StepId a);
  void enter(abi::BlockId block, FrameId frame) {
    past.steps[add(StepKind::Enter, 0, 0, block, 0, 0, 0, 0)].slot = frame;
  }
  void skip() { past.skipped.push_back({past.now(), instruction}); }
  void barrier(uint8_t flags = 0) {
    past.steps[add(StepKind::Barrier, 0, flags, 0, 0, 0, 0, 0)].slot = past.currentFrame();
  }

  // Registers and frames. The constants of the code are the first steps, by their numbers.
  StepId operand(abi::Operand name) const {
    return name & abi::kConstantOperand ? name & ~abi::kConstantOperand
                                        : past.definitions[firstRegister + name];
  }
  /// The step is new, and no constant.
  void define(uint32_t target, StepId step) {
    StepId &definition = past.definitions[firstRegister + target];
    past.redefinitions.push_back({firstRegister + target, definition});
    definition = step;
    if (target >= abi::kScratchRegisters)
      past.steps[step].slot = depthBits | target;
  }
  const Frame &frame() const { return past.frames[past.currentFrame()]; }
  bool isOnStack(FrameId id) const;
  /// Fills in the fields that follow from the frames below. False if there is no room for it.
  bool push(Frame frame);
  /// Leaves the frames above this one.
  void returnTo(FrameId id);

private:
  [[gnu::always_inline]] StepId add(StepKind kind, unsigned width, unsigned flags, uint32_t a,
                                    uint32_t b, uint32_t c, uint64_t value, uint64_t address,
                                    abi::Op op = abi::Op::Constant) {
    // Written in place: a copy of a step that was just put together would stall.
    const StepId id = past.steps.size();
    past.steps.resize_for_overwrite(id + 1);
    past.steps.back() = {kind,
                         op,
                         static_cast<uint8_t>(width),
                         static_cast<uint8_t>(flags | std::exchange(firstFlag, 0)),
                         instruction,
                         a,
                         b,
                         c,
                         0,
                         value,
                         address};
    return id;
  }

  History past;
  /// By the caller's context, the call and the callee.
  llvm::DenseMap<std::tuple<uint32_t, abi::InstructionId, uint32_t>, uint32_t> contexts;
  abi::InstructionId instruction = 0;
  uint8_t firstFlag = 0;
  // Of the current frame.
  uint32_t firstRegister = 0;
  Register depthBits = 0;
};

} // namespace coppice::pruning
