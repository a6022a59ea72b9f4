// ModRef.h: cuts the objects into locations, and says which of them each access and each function
// may read or modify. Freeing a block modifies its life.
#pragma once

#include "passes/analysis/Calls.h"
#include "passes/analysis/TableData.h"

namespace coppice::analysis {

using Location = uint32_t;
using SetId = uint32_t;

/// The model that sets errno when an allocation fails.
inline constexpr llvm::StringLiteral kRefusal = "__coppice_libc_refuseBlock";

/// Without these exceptions each call of malloc would depend on all earlier ones, and each use of
/// errno too.
abi::Matters relevanceOf(const llvm::Function *function);

class ModRef {
public:
  ModRef(const PointsTo &pointsTo, const Calls &calls);

  /// Has all up to Table::Writes.
  const TableData &tables() const { return data; }
  uint32_t locationCount() const { return data[Table::Offsets].size(); }
  uint32_t setCount() const { return data.view().listCount(Table::Sets); }
  llvm::ArrayRef<Location> locationsIn(SetId set) const;

  /// One for each of the instance's accesses.
  llvm::ArrayRef<SetId> setsOf(InstanceId instance) const { return accessSets[instance]; }
  /// The same, less the writes of discarded output.
  llvm::ArrayRef<SetId> effectsOf(InstanceId instance) const { return effectSets[instance]; }

  uint32_t originOf(ObjectId object) const { return origins[object]; }
  Location lifeOf(ObjectId object) const { return data[Table::Lives][originOf(object)]; }
  /// For the locations after abi::kConstantLocation.
  uint32_t originAt(Location location) const;
  ObjectId objectOf(uint32_t origin) const { return objects[origin]; }

  /// The instances that a call of the function can run, in a run whose allocations may fail or not.
  BitSet reachOf(uint32_t function, bool allocationsFail) const;
  /// The locations that outlast such a call, and that it has in Table::Reads or Table::Writes.
  BitSet uses(uint32_t function, Table kind, BitSet &reach) const;

private:
  friend class SetMaker;

  void addOrigins(const PointsTo &pointsTo, const Calls &calls);
  void addOrigin(int64_t period, llvm::ArrayRef<int64_t> offsets, uint32_t owner);
  void addFunctions(const PointsTo &pointsTo, const Calls &calls);

  TableData data;
  std::vector<uint32_t> origins;
  std::vector<ObjectId> objects;
  std::vector<std::vector<SetId>> accessSets, effectSets;
};

struct ModRefAnalysis : llvm::AnalysisInfoMixin<ModRefAnalysis> {
  using Result = ModRef;
  static Result run(llvm::Module &module, llvm::ModuleAnalysisManager &analyses) {
    return {analyses.getResult<PointsToAnalysis>(module),
            analyses.getResult<CallsAnalysis>(module)};
  }
  static inline llvm::AnalysisKey Key;
};

} // namespace coppice::analysis
