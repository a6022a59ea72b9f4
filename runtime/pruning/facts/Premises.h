// Premises.h: the path condition at a checkpoint, and what follows from it.
#pragma once

#include "runtime/solver/Domains.h"
#include "runtime/solver/Solver.h"

namespace coppice::pruning {

using expr::Expr;

/// The part of a path condition that bears on some expressions: the relevant constraint set.
struct LinkedConstraints {
  std::vector<uint32_t> bytes; ///< All that are linked, in ascending order.
  std::vector<std::pair<uint32_t, expr::ByteSet>> domains;
  std::vector<const Expr *> residue;
};

class Premises {
public:
  Premises(expr::Context &context, solver::Solver &solver)
      : context(context), solver(solver), domains(context) {}

  /// The input meets the constraints. Both must stay as they are until the next call.
  void set(std::span<const Expr *const> constraints, std::span<const uint8_t> input);

  /// Whether the condition is true of that input, without which it cannot follow.
  bool holds(const Expr *condition) { return evaluator.holds(condition); }

  /// An expression that is equal wherever the constraints hold.
  const Expr *reduce(const Expr *value);

  // Each may fail to see that a condition follows. Only `proves` asks the solver.
  bool implies(const Expr *condition);
  bool implies(const LinkedConstraints &linked);
  bool proves(const Expr *condition);

  LinkedConstraints linkedTo(std::span<const Expr *const> values);

  /// The solver's work since the last call.
  uint64_t takeWork() { return std::exchange(work, 0); }

private:
  solver::Domains &currentDomains();

  expr::Context &context;
  solver::Solver &solver;
  solver::Domains domains;
  expr::Evaluator evaluator;
  std::span<const Expr *const> constraints;
  std::span<const uint8_t> input;
  std::vector<const Expr *> assumed; ///< What the domains hold.
  bool isCurrent = false;
  uint64_t work = 0;
};

} // namespace coppice::pruning
