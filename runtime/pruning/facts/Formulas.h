// Formulas.h: keeps the conditions of facts few and small.
#pragma once

#include "runtime/pruning/facts/State.h"
#include "runtime/solver/Domains.h"

namespace coppice::pruning {

const Expr *conjunction(expr::Context &context, std::span<const Expr *const> conditions);

class Formulas {
public:
  Formulas(expr::Context &context, const Variables &variables)
      : context(context), variables(variables), domains(context) {}

  /// Splits conjunctions, drops what always holds, and joins the conditions on each byte. The
  /// result is in the order of the expressions' ids.
  void simplify(std::vector<const Expr *> &conditions);

  /// Turns each condition that leaves a concrete location one value into a pin.
  void extractPins(Fact &fact, const State &state);

  bool isTooLarge(std::span<const Expr *const> conditions);

private:
  struct Traits {
    uint16_t size = 0; ///< As a tree; it saturates.
    bool wasTried = false;
    bool isValid = false;
  };

  bool isValid(const Expr *condition);
  unsigned sizeOf(const Expr *root);
  const Expr *conditionFor(uint32_t byte, const expr::ByteSet &values);

  expr::Context &context;
  const Variables &variables;
  solver::Domains domains;
  llvm::DenseMap<const Expr *, Traits> traits;
  llvm::DenseMap<uint32_t, std::vector<std::pair<expr::ByteSet, const Expr *>>> onBytes;
  std::vector<const Expr *> stack;
};

} // namespace coppice::pruning
