// Machine.h: runs the operations of the code tables along a trace, and writes their steps.
//
// Control follows the tables whatever the trace holds, so every operand is defined, and each block
// costs a step; the limit on steps thus ends any replay. An operation that meets a problem may run
// on with zeros, and its steps are then never looked at.
#pragma once

#include "runtime/pruning/trace/Code.h"
#include "runtime/pruning/trace/Replay.h"
#include "runtime/pruning/trace/StepWriter.h"
#include "runtime/pruning/trace/TraceReader.h"

#include <llvm/ADT/SmallVector.h>

namespace coppice::pruning {

class Machine {
public:
  using Stop = Replay::Stop;
  enum class StartUp : uint8_t { Missing, Running, Done, Failed };

  Machine(Code code, uint32_t stepLimit) : code(std::move(code)), stepLimit(stepLimit) {}

  void rewind(size_t checkpointCount);
  bool follow(const Trace &trace);
  Stop advance(Replay::Pauses pauses);
  void rewindToPause(StepId time);

private:
  friend class Replay;
  using Operation = abi::Operation;
  using Record = abi::TraceRecord;
  using Traced = abi::Traced;
  using Op = abi::Op;

  /// What a replay needs to go on from some instruction.
  struct Saved {
    StepWriter::Mark mark;
    uint32_t next;
    uint32_t landings;
    uint64_t inputsMade;
    uint64_t kernel;
  };

  /// A call that may return again.
  struct Landing {
    FrameId frame;
    uint32_t operation;
    uint64_t stackLevel;
  };

  // Machine.cpp: the start-up, checkpoints, and the end of a path.
  void replayStartUp();
  void readProcess();
  void addConstants(std::span<const uint64_t> symbols);
  Saved save() const;
  bool seek();
  bool pausesAt(const Operation &call, Replay::Pauses pauses);
  /// False if the operation is not to run now.
  bool admit(const Operation &operation);
  bool hasRoom(uint64_t more = 0);
  /// Ends the path if the trace has ended by a signal or a limit.
  bool endsByCutOff();
  /// Ends the path at the present instruction, as the trace must.
  void halt();

  // Operations.cpp: values and branches.
  void run(Replay::Pauses pauses = {});
  void execute(const Operation &operation);
  void compute(const Operation &operation);
  void derive(const Operation &operation);
  void branch(const Operation &operation);
  void jump(const Operation &operation);
  void go(const abi::Edge &edge);
  /// A Require or an Assume with the outcome that is traced next. Ends the path if it fails.
  void test(StepKind kind, StepId condition);

  StepId operand(abi::Operand name) const { return steps.operand(name); }
  /// Checks a value that may be symbolic against the trace.
  void confirm(StepId step, uint64_t value) {
    reader.expect(steps[step].isSymbolic() || steps[step].value == value);
  }
  /// A concrete step with that value.
  StepId concrete(StepId step, uint64_t value) {
    confirm(step, value);
    return steps[step].isSymbolic() ? steps.fix(step, value) : step;
  }
  /// A step that can have no other value.
  StepId pinned(StepId step, uint64_t value) {
    confirm(step, value);
    return steps[step].kind == StepKind::Constant ? step : steps.fix(step, value);
  }
  void require(StepId condition, bool holds = true) {
    confirm(condition, holds);
    steps.note(StepKind::Require, condition, holds);
  }
  unsigned widthOf(uint32_t target) const {
    return code.registers[code.functions[steps.frame().function].firstRegister + target];
  }
  /// Defines the register by a Copy, at its own width.
  void assign(uint32_t target, StepId value);
  void setResult(const Operation &operation, StepId value);
  /// Defines the results as Deriveds of the operands, with the values that are traced next.
  void takeResults(uint32_t target, uint32_t count, StepId a = 0, StepId b = 0, StepId c = 0);

  // Calls.cpp: calls of instrumented code.
  void call(const Operation &operation);
  bool isLeftOut(const Operation &call);
  void enterFunction(uint32_t number, bool isCallback, bool replacesParent);
  void receiveParameters(const abi::CodeFunction &function, bool isCallback);
  void receiveVariadicArguments();
  void startArguments(const Operation &operation);
  void leaveFunction(const Operation &operation);

  // OpaqueCode.cpp: all that happens while control is elsewhere.
  void awaitControl();
  /// False if the next record is no effect of opaque code.
  bool applyEffect(bool clobbers);
  void arrive(const Record &arrival);
  bool catches(const Record &arrival);
  bool returnsAgain(const Record &arrival);
  void finishOpaqueCall();

  // SystemCalls.cpp.
  void callSystem(const Operation &operation);

  // Accesses.cpp: loads, stores, copies and fills.
  bool isMemory(uint64_t address, uint64_t size);
  /// The step to name as an access's extent; any check of a symbolic size comes first.
  StepId extentFor(uint64_t address, uint64_t size);
  Place placeOf(StepId pointer, uint64_t address, uint64_t size);
  StepId read(Place place, unsigned width, const Record &contents);
  StepId load(StepId pointer, unsigned width);
  void store(StepId pointer, StepId value);
  void transfer(StepId to, StepId from, StepId size, bool isFill);
  void transferWords(StepId to, StepId from, uint64_t size, bool isFill);
  void requireFits(uint64_t address, StepId size);
  /// Of the bytes that are traced next. Read-only ones give a constant for their address.
  StepId scan(Place place, uint64_t size);
  void explainFault(const Operation &operation);
  void holdObjectAt(uint64_t address);

  // SymbolicAddresses.cpp: accesses that have several places.
  struct Places {
    uint64_t first, stride, count;
    StepId offset; ///< From the first.
    StepId extent;
  };
  struct Choice {
    uint64_t firstOffset;
    StepId value;
  };
  Places takePlaces(StepId pointer, unsigned width, uint32_t &parts);
  StepId chooseAmong(std::span<const Choice> among, StepId offset);
  StepId loadAmongPlaces(StepId pointer, unsigned width);
  void storeAmongPlaces(StepId pointer, StepId value);

  // Lifetimes.cpp: blocks and locals.
  /// Takes a Birth. `size` is the step that gave it, or 0 for opaque code's.
  ObjectState takeBirth(StepId size);
  void writeExtent(ObjectState object, StepId size);
  void makeLocal(const Operation &operation);
  void changeScope(const Operation &operation);
  void takeDeath();
  void releaseLocals();
  /// 64 bits wide, and 0 for a dead object.
  StepId sizeOf(const ObjectState &object);
  StepId lifeOf(const ObjectState &object);
  void allocate(const Operation &operation, std::span<const StepId> arguments);
  void useBlock(const Operation &operation, std::span<const StepId> arguments);

  // Primitives.cpp.
  void callPrimitive(const Operation &operation);
  void makeInput(std::span<const StepId> arguments);
  void checkAccess(StepId pointer, StepId size);
  StepId bytesLeft(StepId pointer, const Record &target);
  StepId capacityLeft(StepId pointer);
  StepId stringLength(StepId pointer, StepId limit);
  StepId firstZeroAmongBytes(const Record &string, StepId extent);

  const Code code;
  const uint32_t stepLimit;
  StepWriter steps;
  TraceReader reader;

  StartUp startUp = StartUp::Missing;
  uint64_t layout = 0;
  bool sharesMapping = false; ///< Since before the snapshot, so that any store may change a file.
  std::vector<AddressRange> unbounded;

  uint32_t next = 0; ///< The operation to run; while one runs, the one after it.
  std::optional<Stop> stop;
  bool isResuming = false;  ///< The next instruction has its checkpoint already.
  bool hasPaused = false;   ///< Likewise, its pause.
  bool isPlaced = false;    ///< The reader stands where the next instruction's records begin.
  bool hasReleased = false; ///< The frame's locals were released before a true tail call.
  uint32_t decisions = 0;
  uint64_t inputsMade = 0;
  uint64_t kernel = 0;
  std::vector<Landing> landings;

  std::vector<Checkpoint> checkpoints;
  std::vector<Saved> saved; ///< For the snapshot, and then for each checkpoint.

  std::vector<std::pair<StepId, StepWriter::Mark>> paused; ///< Since the last rewind.

  // Scratch.
  llvm::SmallVector<StepId, 16> passed;
  std::vector<Choice> choices;
  std::vector<uint8_t> bytes;
};

} // namespace coppice::pruning
