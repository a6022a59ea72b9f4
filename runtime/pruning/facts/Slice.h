// Slice.h: walks backwards from the present to an earlier checkpoint, and finds the steps and the
// conditions that a fact depends on, by data, control and potential dependence.
//
// A step that is *pinned* keeps its value wherever the resulting fact holds, because the locations
// that it comes from are pinned. Any other live step is to become part of a formula.
#pragma once

#include "runtime/pruning/facts/Liveness.h"
#include "runtime/pruning/facts/State.h"
#include "runtime/pruning/facts/Wants.h"

namespace coppice::pruning {

/// What is pinned rather than put in a formula. Each gives a smaller and a stronger fact.
enum class Pinning : uint8_t { Addresses, AllConcrete, Everything };

class Slice {
public:
  enum class Result : uint8_t { Done, NeedsMorePins, Blocked };

  /// A pin that has become a condition.
  struct Equality {
    Word word;
    ByteMask mask;
    StepId time;
    uint64_t value;
  };

  Slice(const History &history, State &state, const Variables &variables, Wants &wants)
      : history(history), state(state), variables(variables), wants(wants),
        liveness(history, wants.flow) {}

  /// `after` holds at the present. If the path `ended` there, so must all that comes this way.
  Result take(const Fact &after, bool ended, StepId cut, Pinning pinning);

  /// The instructions since then on whose symbolic conditions a wanted point depends, by data and
  /// control alone. It passes over all that would block a fact.
  llvm::DenseSet<abi::InstructionId> firmDecisions(StepId from);

  bool isLive(StepId id) const { return marks[id - cut] & kLive; }
  bool isPinned(StepId id) const { return marks[id - cut] & kPinned; }

  /// The pin on a word at the cut; empty if it has none.
  Pin pinOn(Word word) const { return leaves.lookup(word); }

  StepId cut = 0;
  StepId end = 0;      ///< Nothing wanted can follow this time, unless it is the present.
  StepId firstEnd = 0; ///< Where the steps of the checkpoint's instruction end.
  Alternative result;  ///< It lacks its literals and conditions.
  std::vector<StepId> conditions; ///< Those that are not pinned, the latest first.
  std::vector<Equality> equalities;
  uint64_t visits = 0; ///< Counts the steps and the words that it has looked at.

private:
  using Need = uint8_t;
  static constexpr Need kLive = 1, kPinned = 2, kFirm = 4, kLoose = 8;

  /// The bytes for which a value is right on every input of the path.
  enum class Valued : uint8_t { None, Concrete, All };

  /// Some bytes, as they are just before `time`.
  struct Read {
    Word word;
    ByteMask mask;
    Need need;
    Valued valued;
    StepId time;
    uint64_t value;
  };

  StepId quietFrom();
  void start(const Fact &after);
  void visit(StepId id, const Step &step);
  void visitValue(StepId id, const Step &step, Need need);
  void visitAccess(StepId id, const Step &step);
  void visitCondition(StepId id, const Step &step);
  Need needOfFork(StepId id, const Step &fork);
  Need needOfInstruction(StepId id, const Step &step);
  void keep(Need need);
  void keepCondition(StepId id, const Step &step, Need need);

  void needValue(StepId id, Need need);
  void needExtent(const Step &access, Need need);
  void needRange(uint64_t address, std::span<const uint8_t> bytes, StepId time, Need need);
  void needWord(const Read &first);
  void needWritten(Read read, StepId writer);
  void needLeaf(const Read &read, Contents contents);
  Need needOfSource(const Read &read, StepId source);
  Need withEqualities(const Read &read, ByteMask bytes);
  void fail(Result how) { outcome = firm ? outcome : std::max(outcome, how); }

  const History &history;
  State &state;
  const Variables &variables;
  Wants &wants;
  Liveness liveness;

  Pinning pinning{};
  Result outcome{};
  Need instructionNeed = 0; ///< Of the instruction whose steps are being visited.
  std::vector<Need> marks;
  llvm::DenseMap<Word, Pin> leaves;
  llvm::DenseMap<StepId, Need> earlier; ///< The marks of registers and extents from before the cut.
  std::vector<Read> reads;
  llvm::DenseSet<abi::InstructionId> *firm = nullptr; ///< Only within firmDecisions.
};

} // namespace coppice::pruning
