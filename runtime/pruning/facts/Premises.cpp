// Premises.cpp: most checkpoints need no domains, so those are brought up to date on demand.
#include "runtime/pruning/facts/Premises.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace coppice::pruning {

void Premises::set(std::span<const Expr *const> met, std::span<const uint8_t> bytes) {
  constraints = met;
  input = bytes;
  evaluator.setInput(input);
  isCurrent = false;
}

solver::Domains &Premises::currentDomains() {
  if (std::exchange(isCurrent, true))
    return domains;
  if (assumed.empty() || std::ranges::mismatch(assumed, constraints).in1 != assumed.end()) {
    domains.reset();
    assumed.clear();
  }
  work += (constraints.size() - assumed.size()) / 16;
  for (const Expr *constraint : constraints.subspan(assumed.size())) {
    [[maybe_unused]] const bool consistent = domains.assume(constraint);
    assert(consistent && "the input meets the constraints");
    assumed.push_back(constraint);
  }
  return domains;
}

const Expr *Premises::reduce(const Expr *value) {
  return value->isConstant() ? value : currentDomains().reduce(value);
}

bool Premises::implies(const Expr *condition) {
  return holds(condition) && reduce(condition)->is(1);
}

bool Premises::implies(const LinkedConstraints &linked) {
  return llvm::all_of(linked.domains,
                      [&](const auto &entry) {
                        return currentDomains().of(entry.first).within(entry.second);
                      }) &&
         llvm::all_of(linked.residue, [&](const Expr *constraint) { return implies(constraint); });
}

bool Premises::proves(const Expr *condition) {
  constexpr uint64_t kBudget = 5'000;
  if (!holds(condition))
    return false;
  if (reduce(condition)->is(1))
    return true;
  const solver::Answer answer =
      solver.solve(constraints, context.negate(condition), input, kBudget);
  work += answer.work;
  return answer.status == solver::Status::Unsat;
}

LinkedConstraints Premises::linkedTo(std::span<const Expr *const> values) {
  const solver::Domains &current = currentDomains();
  llvm::SmallDenseSet<uint32_t, 32> bytes;
  const auto include = [&](const Expr *value) {
    const std::span<const uint32_t> support = context.support(value);
    bytes.insert(support.begin(), support.end());
  };
  for (const Expr *value : values)
    if (!value->isConstant())
      include(value);

  LinkedConstraints linked;
  std::vector<const Expr *> rest(current.residue().begin(), current.residue().end());
  for (size_t before = SIZE_MAX; std::exchange(before, rest.size()) != rest.size();)
    llvm::erase_if(rest, [&](const Expr *constraint) {
      if (llvm::none_of(context.support(constraint), [&](uint32_t b) { return bytes.contains(b); }))
        return false;
      include(constraint);
      linked.residue.push_back(constraint);
      return true;
    });

  linked.bytes.assign(bytes.begin(), bytes.end());
  llvm::sort(linked.bytes);
  for (const uint32_t byte : linked.bytes)
    if (current.of(byte) != expr::ByteSet::all())
      linked.domains.emplace_back(byte, current.of(byte));
  return linked;
}

} // namespace coppice::pruning
