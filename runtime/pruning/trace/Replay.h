// Replay.h: interprets the code tables along a trace. It can undo, so that a path costs only the
// part that it does not share with the one before.
#pragma once

#include "coppice/abi/Tables.h"
#include "runtime/pruning/trace/History.h"
#include "runtime/pruning/trace/Trace.h"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <memory>

namespace coppice::pruning {

class Machine;

/// Just before an instruction that makes at least one decision.
struct Checkpoint {
  StepId time;
  uint32_t firstDecision; ///< An index into the path's decisions.
  abi::InstructionId instruction;
  FrameId frame;
};

class Replay {
public:
  enum class Stop : uint8_t { Checkpoint, Pause, End, Broken };
  /// Is asked before each direct call, as if that were a checkpoint.
  using Pauses = llvm::function_ref<bool(const Checkpoint &)>;

  /// About 600 MB.
  static constexpr uint32_t kDefaultStepLimit = 1 << 23;

  /// `section` is the executor's abi::kCodeTablesSection. A path with more steps than the limit,
  /// the start-up's included, is broken.
  static llvm::Expected<Replay> create(llvm::StringRef section,
                                       uint32_t stepLimit = kDefaultStepLimit);
  Replay(Replay &&) noexcept;
  Replay &operator=(Replay &&) noexcept;
  ~Replay();

  /// Stays where it is for the life of the replay.
  const History &history() const;
  /// As in the program tables; the line is 0 if there is none.
  abi::SourceLine lineOf(abi::InstructionId instruction) const;
  /// Those reached so far.
  std::span<const Checkpoint> checkpoints() const;

  /// Undoes all from that checkpoint on: it is then the last one, its instruction not yet run.
  void rewind(size_t checkpoint);
  /// Undoes all since the snapshot.
  void rewindAll();

  /// Whether `follow` needs the first path of a process, traced from its start.
  bool needsStartUp() const;
  /// Whether the start-up could not be replayed, so that `follow` will never succeed.
  bool isHopeless() const;

  /// Goes back to the last checkpoint, or with none to the snapshot, to go on along this trace. Its
  /// path shares the earlier decisions and their labels. False if the trace does not hold that
  /// point, or the start-up is missing. The trace must stay valid while `advance` is called.
  bool follow(const Trace &trace);

  /// Runs on to the next checkpoint, or to the end of the path.
  ///
  /// End: the last steps say why the path ended: none for an exit or an explicit fault, a failed
  /// Require or Assume, Holds for a faulting access, a Barrier for a signal or a limit.
  /// Broken: the history is valid up to the last checkpoint.
  Stop advance(Pauses pauses = {});
  /// Undoes all since the pause at that time. Only `rewind` or `follow` can then go on.
  void rewindToPause(StepId time);
  /// Why `follow` or `advance` last failed.
  llvm::StringRef problem() const;
  /// Whether that was damage or a fault of the tables, and not some bound or a loss.
  bool foundMismatch() const;

private:
  explicit Replay(std::unique_ptr<Machine> machine);

  std::unique_ptr<Machine> machine;
};

} // namespace coppice::pruning
