// Audit.h: checks a history against an input, for --self-check and for tests.
//
// It evaluates every step from the steps alone, finding each loaded byte through History::writers.
// So it shows a wrong table, a wrong lowering, or a write that no step accounts for.
#pragma once

#include "runtime/pruning/trace/History.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <variant>

namespace coppice::pruning {

class Audit {
public:
  /// The value of a label on the input.
  using LabelValues = llvm::function_ref<std::optional<abi::Bits>(abi::Label)>;
  /// The side of a switch, by its site and the selector.
  using SwitchSides = llvm::function_ref<uint32_t(uint32_t site, uint64_t value)>;

  explicit Audit(const History &history) : history(history) {}

  /// The first step that does not hold on the input, or 0. The start-up is checked only once.
  StepId check(std::span<const uint8_t> input, LabelValues labels, SwitchSides sides);

private:
  abi::Bits compute(const Step &step, std::span<const uint8_t> input) const;
  bool isInMemory(StepId reader, uint64_t address, uint8_t byte);
  bool loadHolds(StepId id);
  bool placeHolds(const Step &access, StepId id) const;

  /// The step that left the byte with no known contents, and the byte's address then.
  using Origin = std::pair<StepId, uint64_t>;
  std::variant<uint8_t, Origin> byteAt(uint64_t address, StepId time) const;

  const History &history;
  std::vector<abi::Bits> values{0};
  /// Such bytes must at least be the same each time that they are read.
  llvm::DenseMap<Origin, uint8_t> seen;
};

} // namespace coppice::pruning
