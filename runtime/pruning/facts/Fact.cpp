// Fact.cpp: the union of facts about one state.
#include "runtime/pruning/facts/Fact.h"

namespace coppice::pruning {

bool Fact::holdsBytes() const {
  return llvm::any_of(pins, [](const Pin &pin) { return pin.held != 0; });
}

void Fact::absorb(const Fact &other) {
  constexpr size_t kMostTests = 3;
  mergePins(pins, other.pins);
  horizon = std::max(horizon, other.horizon);
  firmHorizon = std::max(firmHorizon, other.firmHorizon);
  age = std::min(age, other.age);
  paths += other.paths;
  for (const uint32_t test : other.tests)
    if (tests.size() < kMostTests && !llvm::is_contained(tests, test))
      tests.push_back(test);
}

void mergePins(std::vector<Pin> &pins, std::span<const Pin> more) {
  if (more.empty())
    return;
  std::vector<Pin> merged;
  merged.reserve(std::max(pins.size(), more.size()));
  auto next = more.begin();
  for (Pin pin : pins) {
    for (; next != more.end() && next->word < pin.word; ++next)
      merged.push_back(*next);
    if (next != more.end() && next->word == pin.word) {
      pin.value |= next->value;
      pin.mask |= next->mask;
      pin.held = (pin.held | next->held) & ~pin.mask;
      pin.loose &= next->loose;
      pin.firm |= next++->firm;
    }
    merged.push_back(pin);
  }
  merged.insert(merged.end(), next, more.end());
  pins = std::move(merged);
}

} // namespace coppice::pruning
