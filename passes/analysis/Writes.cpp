#include "passes/analysis/Writes.h"

#include "passes/analysis/Output.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace coppice::analysis {
namespace {

/// What output to a standard stream can change. It notes in the stream that it was thrown away, or
/// fails if the descriptor was closed. In that case it also fills a buffer, which nothing reads.
BitVector reachOfDiscardedOutput(const Module &module, const PointsTo &pointsTo, const Calls &calls,
                                 const ModRef &modRef) {
  const TableData &data = modRef.tables();
  BitVector locations(modRef.locationCount());
  locations.set(abi::kUnknownLocation);
  for (const auto &[location, owner] : enumerate(data[Table::Owners]))
    if (owner != 0 && isModel(*calls.functions()[owner]))
      locations.set(location);
  const Output output(module);
  for (const auto &[id, object] : enumerate(pointsTo.solver->objects()))
    if (const uint32_t origin = modRef.originOf(id); output.isStandardStream(object))
      locations.set(data[Table::Lives][origin], data[Table::Lives][origin + 1]);
  return locations;
}

} // namespace

Writes::Writes(const Module &module, const PointsTo &pointsTo, const Calls &calls,
               const ModRef &modRef) {
  const BitVector printed = reachOfDiscardedOutput(module, pointsTo, calls, modRef);
  std::array<DenseMap<SetId, uint32_t>, 2> known;
  for (const auto &[id, instance] : enumerate(pointsTo.instances)) {
    writes.emplace_back();
    for (const auto &[access, set] : zip_equal(instance.accesses, modRef.setsOf(id))) {
      // The copy of a struct argument is a new object.
      if (!access.modifies() || !isa<Instruction>(access.at))
        continue;
      const auto [entry, isNew] = known[instance.discarded].try_emplace(set);
      if (isNew) {
        std::vector<Location> locations = modRef.locationsIn(set);
        if (instance.discarded)
          erase_if(locations, [&](Location each) { return !printed.test(each); });
        entry->second = intern(std::move(locations));
      }
      add(*cast<Instruction>(access.at), entry->second);
    }
    if (instance.function)
      addScopes(*instance.function, pointsTo, modRef);
  }
}

void Writes::add(const Instruction &instruction, uint32_t set) {
  if (set != kEmpty)
    writes.back().push_back({&instruction, set});
}

uint32_t Writes::intern(std::vector<Location> locations) {
  if (locations.empty())
    return kEmpty;
  const auto [entry, isNew] = numbers.try_emplace(locations, distinct.size());
  if (isNew)
    distinct.push_back(std::move(locations));
  return entry->second;
}

void Writes::addScopes(const Function &function, const PointsTo &pointsTo, const ModRef &modRef) {
  const auto livesOf = [&](function_ref<bool(const AllocaInst &)> isMeant) {
    std::vector<Location> lives;
    for (const Instruction &instruction : instructions(function))
      if (const auto *local = dyn_cast<AllocaInst>(&instruction); local && isMeant(*local))
        lives.push_back(modRef.lifeOf(pointsTo.objectIds.at(local)));
    sort(lives);
    lives.erase(unique(lives), lives.end());
    return intern(std::move(lives));
  };
  for (const Instruction &instruction : instructions(function)) {
    const auto *call = dyn_cast<IntrinsicInst>(&instruction);
    if (call && call->getIntrinsicID() == Intrinsic::stackrestore)
      add(*call, livesOf([](const AllocaInst &local) { return !local.isStaticAlloca(); }));
    if (!call || !call->isLifetimeStartOrEnd())
      continue;
    if (const auto *local = dyn_cast<AllocaInst>(getUnderlyingObject(call->getArgOperand(1))))
      add(*call, intern({modRef.lifeOf(pointsTo.objectIds.at(local))}));
    else
      add(*call, livesOf([](const AllocaInst &) { return true; }));
  }
}

} // namespace coppice::analysis
