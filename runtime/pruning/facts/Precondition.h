// Precondition.h: the weakest precondition of a slice, as conditions on the locations at its cut.
#pragma once

#include "runtime/expr/Conditions.h"
#include "runtime/pruning/facts/Slice.h"

#include <functional>

namespace coppice::pruning {

struct SwitchSite {
  std::span<const abi::SwitchCase> cases;
  uint32_t sides;
};

using SwitchSites = std::function<SwitchSite(abi::SiteId)>;

class Precondition {
public:
  Precondition(const History &history, expr::Context &context, Variables &variables,
               SwitchSites switchSites)
      : history(history), context(context), variables(variables),
        switchSites(std::move(switchSites)), switches(context) {}

  /// Gives the slice's result its literals and conditions, with those that must hold `after` it.
  /// False if that takes too many expressions, or one that is not known.
  bool complete(Slice &slice, std::span<const Expr *const> after);

  uint64_t built = 0; ///< Counts the expressions that it has made.

private:
  // A *settled* value is the one on this path wherever the pins hold. It has no expression.
  const Expr *express(StepId id, const Step &step);
  const Expr *expressLoad(StepId id, const Step &load);
  const Expr *unlessSettled(StepId id);
  const Expr *valueOf(StepId id);
  const Expr *byteAt(uint64_t location, StepId time);
  void addCondition(StepId id);
  const Expr *conditionOf(const Slice::Equality &equality);
  const Expr *carry(const Expr *condition);

  const History &history;
  expr::Context &context;
  Variables &variables;
  SwitchSites switchSites;
  expr::SwitchSides switches;

  Slice *slice = nullptr;
  /// Siblings pin different things, so the checkpoint's own instruction takes no notice of pins.
  bool usesPins = false;
  bool failed = false;
  std::vector<const Expr *> values;
  llvm::DenseMap<uint64_t, const Expr *> present;
};

} // namespace coppice::pruning
