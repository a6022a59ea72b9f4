// Learner.h: makes facts. It carries one back from the present to an earlier checkpoint, and joins
// those that arrive there by the different sides.
#pragma once

#include "runtime/pruning/facts/Formulas.h"
#include "runtime/pruning/facts/Precondition.h"
#include "runtime/pruning/facts/Premises.h"

#include <optional>

namespace coppice::pruning {

/// What the parts of the engine know of the replayed path at its present checkpoint.
struct Scene {
  const History &history;
  expr::Context &context;
  Variables &variables;
  State &state;
  Premises &premises;
  Wants &wants;
};

class Learner {
public:
  /// Facts start with `least` pinned, and get more pins as they grow too large.
  Learner(const Scene &scene, Pinning least, SwitchSites switchSites)
      : scene(scene), least(least), slice(scene.history, scene.state, scene.variables, scene.wants),
        precondition(scene.history, scene.context, scene.variables, std::move(switchSites)),
        formulas(scene.context, scene.variables) {}

  /// Nothing if the fact depends on something that has no location. See Slice::take.
  std::optional<Alternative> carryBack(const Fact &after, bool ended, StepId cut) {
    return carryBack(after, ended, cut, least);
  }

  /// The fact of a node at the present, given one alternative for each of its feasible sides.
  std::optional<Fact> join(std::vector<Alternative> alternatives);

  /// Whether an alternative that came by the side with this condition covers the others too.
  bool coversSiblings(const Alternative &alternative, const Expr *condition);

  /// See Slice::firmDecisions.
  llvm::DenseSet<abi::InstructionId> firmDecisions(StepId from) {
    return slice.firmDecisions(from);
  }

  /// In units of about a microsecond, since the last call.
  uint64_t takeWork();

private:
  std::optional<Alternative> carryBack(const Fact &after, bool ended, StepId cut, Pinning pinning);
  void joinConditions(std::span<Alternative> alternatives, std::vector<const Expr *> &joined);
  bool isImplied(const Expr *condition);
  void pinFixedBytes(Fact &fact);

  Scene scene;
  Pinning least;
  Slice slice;
  Precondition precondition;
  Formulas formulas;
};

/// The expression of each held byte at the present, in order; nothing if one is not known.
std::optional<std::vector<const Expr *>> heldValues(const Scene &scene, std::span<const Pin> pins);

} // namespace coppice::pruning
