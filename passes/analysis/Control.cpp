// Control.cpp: finds post-dominators in the graph of segments. LLVM's own tree knows neither the
// extra exits nor the cuts within blocks.
#include "passes/analysis/Control.h"

#include "coppice/abi/Graphs.h"

#include <llvm/IR/CFG.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace coppice::analysis {
namespace {

/// Over all the instances of a call.
struct CallExits {
  Exits any = 0;
  Exits past = 0;
};

class SegmentGraph {
public:
  SegmentGraph(const Function &function, const DenseMap<const Instruction *, CallExits> &exits)
      : exits(exits) {
    for (const BasicBlock &block : function)
      cut(block);
    end = segments.size();
    graph = abi::PostDominators(end + 1);
    for (uint32_t segment = 0; segment < end; ++segment)
      connect(segment);
  }

  std::vector<Segment> withControllers() && {
    openEndlessLoops();
    graph.addTree(end);
    for (uint32_t branch = 0; branch < end; ++branch)
      for (const uint32_t side : graph.successorsOf(branch))
        for (uint32_t at = side; at != graph.parentOf(branch); at = graph.parentOf(at))
          if (!is_contained(segments[at].controllers, branch))
            segments[at].controllers.push_back(branch);
    return std::move(segments);
  }

private:
  bool canLeave(const Instruction &instruction) const {
    const auto *call = dyn_cast<CallBase>(&instruction);
    return call && (exits.lookup(call).past != 0 || returnsTwice(*call));
  }

  void cut(const BasicBlock &block) {
    firstSegments[&block] = segments.size();
    const Instruction *first = &block.front();
    for (const Instruction &instruction : block)
      if (instruction.isTerminator() || canLeave(instruction))
        segments.push_back({std::exchange(first, instruction.getNextNode()), &instruction, {}});
  }

  void connect(uint32_t segment) {
    const Instruction &last = *segments[segment].last;
    const auto *invoke = dyn_cast<InvokeInst>(&last);
    if (!last.isTerminator())
      graph.addEdge(segment, segment + 1);
    else if (invoke && !(exits.lookup(invoke).any & kThrows))
      graph.addEdge(segment, firstSegments.at(invoke->getNormalDest()));
    else
      for (const BasicBlock *next : llvm::successors(&last))
        if (!isDeadDefault(*next))
          graph.addEdge(segment, firstSegments.at(next));
    if (graph.successorsOf(segment).empty() || canLeave(last))
      graph.addEdge(segment, end);
  }

  /// Each gets a way out from its last segment.
  void openEndlessLoops() {
    abi::PostDominators trial = graph;
    trial.addTree(end);
    for (uint32_t segment = end; segment-- > 0;)
      if (trial.parentOf(segment) == abi::PostDominators::kNone) {
        graph.addEdge(segment, end);
        trial.addTree(segment);
      }
  }

  const DenseMap<const Instruction *, CallExits> &exits;
  std::vector<Segment> segments;
  DenseMap<const BasicBlock *, uint32_t> firstSegments;
  uint32_t end = 0; ///< Follows the segments, and stands for having left the function.
  abi::PostDominators graph{0};
};

} // namespace

bool returnsTwice(const CallBase &call) { return call.hasFnAttr(Attribute::ReturnsTwice); }

ControlDependence::ControlDependence(const PointsTo &pointsTo, const Calls &calls) {
  for (const auto &[number, function] : enumerate(calls.functions())) {
    std::vector<Segment> &list = segments.emplace_back();
    if (!function || calls.instancesOf(number).empty())
      continue;
    DenseMap<const Instruction *, CallExits> exits;
    for (const InstanceId instance : calls.instancesOf(number))
      for (const Call &call : pointsTo.instances[instance].calls) {
        CallExits &merged = exits[call.instruction];
        merged.any |= calls.exitsOf(call);
        merged.past |= calls.exitsPast(call);
      }
    list = SegmentGraph(*function, exits).withControllers();
  }
}

} // namespace coppice::analysis
