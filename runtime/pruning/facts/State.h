// State.h: what the locations hold on the replayed path, as values or as expressions of the input.
#pragma once

#include "runtime/expr/Evaluator.h"
#include "runtime/expr/Importer.h"
#include "runtime/pruning/facts/Variables.h"
#include "runtime/pruning/trace/History.h"

namespace coppice::pruning {

/// Some bytes of a word. Those in neither mask are concrete, but their value is not known.
struct Contents {
  uint64_t value = 0;
  ByteMask known = 0;
  ByteMask symbolic = 0;
};

/// Calls `visit(writer, bytes)` for each step that was the last before `time` to write some of
/// the bytes. The writer is 0 where there is none.
template <typename Visit>
void forEachWriter(const History &history, Word word, ByteMask mask, StepId time, Visit visit) {
  const std::array<StepId, kWordSize> writers = history.writers(word, mask, time);
  while (mask != 0) {
    const StepId writer = writers[std::countr_zero(mask)];
    ByteMask same = 0;
    forEachByte(mask, [&](unsigned byte) { same |= (writers[byte] == writer) << byte; });
    visit(writer, same);
    mask &= ~same;
  }
}

/// The expression for a Compute step, given those of its operands.
const Expr *compute(expr::Context &context, const Step &step,
                    llvm::function_ref<const Expr *(StepId)> operand);

/// Byte `index` of a value, which need not fill it.
const Expr *byteOf(expr::Context &context, const Expr *value, unsigned index);

class State {
public:
  State(const History &history, expr::Context &context, const Variables &variables)
      : history(history), context(context), variables(variables), importer(context) {}

  /// The executor's nodes, to which the history's labels refer.
  void setNodes(std::span<const abi::Node> latest, uint32_t size, bool sameLabels);

  /// Must follow each change of the history.
  void moved();

  /// Bytes of memory that `writer` was the last to write.
  Contents writtenBy(StepId writer, Word word, ByteMask mask) const;

  /// Notes the values that a load found there, for those bytes that no step of the path has set.
  /// Others may depend on the input in ways that no step tells, and stay unknown.
  void learn(StepId writer, Word word, ByteMask mask, uint64_t value);

  // These speak of the present. An expression is null if some contents are not known.
  Contents read(Word word, ByteMask mask) const;
  const Expr *expressionAt(uint64_t location);
  const Expr *instantiate(const Expr *condition);

  /// The step that gave the location its contents; 0 if there is none.
  StepId writerOf(uint64_t location) const;

private:
  struct Origin {
    StepId writer;
    uint64_t location;
  };

  Origin throughMoves(Origin origin) const;
  bool isInitial(StepId writer) const;
  Contents contentsOf(StepId value, ByteMask mask, int shift) const;
  const Expr *expressionOf(StepId root);

  const History &history;
  expr::Context &context;
  const Variables &variables;
  expr::Importer importer;
  std::span<const abi::Node> nodes;
  uint32_t inputSize = 0;

  llvm::DenseMap<Word, Contents> initial; ///< Memory at the snapshot, as far as it has been read.

  // What has been asked of the present.
  mutable llvm::DenseMap<Word, Contents> words;
  llvm::DenseMap<StepId, const Expr *> values;
  llvm::DenseMap<uint64_t, const Expr *> locations;
  llvm::DenseMap<const Expr *, const Expr *> instances;
  /// A condition on concrete locations alone is evaluated on these, which makes no expression.
  std::vector<uint8_t> constants;
  expr::Evaluator evaluator;
  std::vector<StepId> stack;
};

} // namespace coppice::pruning
