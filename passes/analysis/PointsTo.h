// PointsTo.h: what each value may point to, and so what each call may reach and each access touch.
// The analysis is inclusion-based, field-sensitive and flow-insensitive. It takes a whole program,
// after promoteLocals and lowerForTracking.
#pragma once

#include "passes/analysis/Contexts.h"
#include "passes/analysis/Library.h"
#include "passes/analysis/Solver.h"

#include <llvm/IR/PassManager.h>

namespace coppice::analysis {

using InstanceId = uint32_t;

/// Stands for all opaque code. It has no function, and one call, of every callback.
inline constexpr InstanceId kOpaqueCode = 0;

struct Access {
  enum Kind : uint8_t { Read, Write, Measure, Free };

  /// An instruction, or a struct argument, which is copied on entry.
  const llvm::Value *at;
  Kind kind;
  NodeId address;
  int64_t size;

  bool modifies() const { return kind == Write || kind == Free; }
};

struct Call {
  const llvm::CallBase *instruction;
  llvm::SmallVector<InstanceId, 1> targets;
  /// The targets without a body. Null stands for unknown code.
  llvm::SmallVector<const llvm::Function *, 0> natives;
  Exits nativeExits = 0;
};

/// A function in one context.
struct Instance {
  const llvm::Function *function = nullptr;
  /// A model on behalf of a call whose output is thrown away; see Output.h. Of its effects only
  /// those on the models' locals count, and it always returns.
  bool discarded = false;
  /// The nodes of its arguments and instructions follow this one, in the order of Numbering.
  NodeId firstNode = kNoNode;
  /// In the order of the instructions.
  std::vector<Call> calls;
  std::vector<Access> accesses;
};

/// A program that takes too much work at one of these is analysed again at the next. At the last,
/// all memory is the unknown object, and a call through a pointer is one of opaque code.
enum class Precision : uint8_t { Full, NoUserContexts, NoFields, NoObjects };

struct PointsTo {
  explicit PointsTo(const llvm::Module &module);

  NodeId nodeOf(const Instance &instance, const llvm::Value &value) const {
    return instance.firstNode + numbering.indexOf(value);
  }

  Numbering numbering;
  Precision precision = Precision::Full;
  Contexts contexts;
  std::unique_ptr<Solver> solver;
  /// Only functions that can be called have any.
  std::deque<Instance> instances;
  /// Those of main, the constructors and the destructors.
  std::vector<InstanceId> roots;
  /// By Object::source.
  llvm::DenseMap<const llvm::Value *, ObjectId> objectIds;
  /// The calls that may reach a wrapper or the allocator.
  llvm::DenseSet<const llvm::CallBase *> allocations;
};

struct PointsToAnalysis : llvm::AnalysisInfoMixin<PointsToAnalysis> {
  using Result = PointsTo;
  static Result run(llvm::Module &module, llvm::ModuleAnalysisManager &) { return Result(module); }
  static inline llvm::AnalysisKey Key;
};

} // namespace coppice::analysis
