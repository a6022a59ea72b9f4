// SteadyPins.cpp: a word is watched from when the replayed path has not written it. So a word that
// is still watched holds, on whichever path is replayed, what it held at the snapshot.
#include "runtime/pruning/facts/SteadyPins.h"

namespace coppice::pruning {

bool SteadyPins::isSteady(const Pin &pin) const {
  return pin.held == 0 && !isRegister(pin.word) && !written.contains(pin.word) &&
         std::ranges::max(history.writers(pin.word, 0xff, history.now())) < history.start();
}

SteadyPins::List *SteadyPins::split(std::vector<Pin> &pins) {
  List list;
  size_t hash = 0;
  llvm::erase_if(pins, [&](const Pin &pin) {
    if (!isSteady(pin))
      return false;
    list.pins.push_back(pin);
    hash = (hash ^ pin.word ^ pin.mask) * 0x9e37'79b9'7f4a'7c15;
    return true;
  });
  for (auto [entry, end] = lists.equal_range(hash); entry != end; ++entry)
    if (entry->second.pins == list.pins)
      return &entry->second;

  for (const Pin &pin : list.pins) {
    watched.insert(pin.word);
    filter.set(filterIndex(pin.word));
  }
  list.changesSeen = written.size();
  bytes += sizeof list + list.pins.capacity() * sizeof(Pin);
  return &lists.emplace(hash, std::move(list))->second;
}

void SteadyPins::noteRange(uint64_t address, uint64_t size) {
  for (auto word = watched.lower_bound(wordOf(address));
       word != watched.end() && *word < address + size; word = watched.erase(word))
    written.insert(*word);
}

void SteadyPins::noteWrites(StepId from) {
  for (StepId id = from, now = history.now(); id < now; ++id) {
    const Step &step = history[id];
    if (step.kind < StepKind::Store || step.kind > StepKind::Clobber)
      continue;
    const uint64_t size = history.sizeOf(id);
    if (size > kWordSize || filter.test(filterIndex(wordOf(step.address))) ||
        filter.test(filterIndex(wordOf(step.address + size - 1))))
      noteRange(step.address, size);
  }
}

std::span<const Pin> SteadyPins::doubtful(List &list) const {
  if (std::exchange(list.changesSeen, written.size()) != written.size()) {
    list.changed.clear();
    llvm::copy_if(list.pins, std::back_inserter(list.changed),
                  [&](const Pin &pin) { return written.contains(pin.word); });
  }
  return list.changed;
}

} // namespace coppice::pruning
