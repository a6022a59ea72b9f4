// Graph.h: the flow tables of abi/Flow.h, as a graph of instructions, blocks and instances.
// The tables are validated once, so any index found in them may be used unchecked.
#pragma once

#include "coppice/abi/Flow.h"
#include "coppice/abi/Tables.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/Error.h>

#include <vector>

namespace coppice::pruning {

using abi::Trait;

/// A function in one calling context.
using InstanceId = uint32_t;

/// The sizes of the program tables, to which the flow tables refer.
struct ProgramSize {
  uint32_t sites, points;
};

class Graph {
public:
  /// An instruction, with an instance that it may call or a set that it may write.
  struct Effect {
    abi::InstructionId instruction;
    uint32_t target;
  };
  using Ids = llvm::iota_range<uint32_t>;

  static llvm::Expected<Graph> parse(llvm::StringRef section, ProgramSize size);
  Graph(Graph &&) = default;

  const abi::FlowTables &tables() const { return view; }

  // These include number 0.
  uint32_t functionCount() const { return view[Table::FirstBlocks].size() - 1; }
  uint32_t blockCount() const { return view[Table::FirstInstructions].size() - 1; }
  uint32_t instructionCount() const { return view[Table::Traits].size(); }
  uint32_t instanceCount() const { return view[Table::Functions].size(); }

  Ids blocksOf(uint32_t function) const { return rangeIn(Table::FirstBlocks, function); }
  Ids instructionsOf(abi::BlockId block) const { return rangeIn(Table::FirstInstructions, block); }
  abi::InstructionId firstOf(abi::BlockId block) const {
    return view[Table::FirstInstructions][block];
  }
  abi::InstructionId lastOf(abi::BlockId block) const { return *instructionsOf(block).end() - 1; }
  abi::BlockId blockOf(abi::InstructionId instruction) const { return blocks[instruction]; }
  uint32_t functionOf(abi::InstructionId instruction) const { return owners[blocks[instruction]]; }

  /// Whether it has any of these abi::Traits.
  bool has(abi::InstructionId instruction, uint32_t traits) const {
    return view[Table::Traits][instruction] & traits;
  }
  /// Whether it is a fork, but no call.
  bool isBranch(abi::InstructionId instruction) const {
    return has(instruction, Trait::Fork) && !has(instruction, Trait::Call);
  }
  /// The points that it sets: one just before it runs, or one for each side.
  Ids pointsOf(abi::InstructionId instruction) const;

  /// Of the block's last instruction, whether or not that can be reached.
  llvm::ArrayRef<abi::BlockId> sidesOf(abi::BlockId block) const;
  /// The blocks that can follow the last instruction, if it is reached.
  llvm::ArrayRef<abi::BlockId> targetsOf(abi::BlockId block) const;
  /// The instructions that can run once the block is entered: none after a call that stops.
  Ids runOf(abi::BlockId block) const { return llvm::seq(firstOf(block), runEnds[block]); }
  /// The blocks that can follow once it is entered.
  llvm::ArrayRef<abi::BlockId> successorsOf(abi::BlockId block) const;
  llvm::ArrayRef<abi::BlockId> predecessorsOf(abi::BlockId block) const {
    return predecessors[block];
  }

  uint32_t functionOfInstance(InstanceId id) const { return view[Table::Functions][id]; }
  llvm::ArrayRef<InstanceId> instancesOf(uint32_t function) const { return instances[function]; }
  llvm::ArrayRef<InstanceId> callersOf(InstanceId id) const { return callers[id]; }
  llvm::ArrayRef<Effect> callsOf(InstanceId id) const { return effectsIn(Table::Callees, id); }
  llvm::ArrayRef<Effect> writesOf(InstanceId id) const { return effectsIn(Table::Writes, id); }
  /// In any instance.
  llvm::ArrayRef<InstanceId> calleesAt(abi::InstructionId call) const { return callees[call]; }

private:
  using Table = abi::FlowTable::Table;

  Graph() = default;
  void indexBlocks();
  void indexCalls();
  Ids rangeIn(Table table, uint32_t index) const {
    return llvm::seq(view[table][index], view[table][index + 1]);
  }
  llvm::ArrayRef<Effect> effectsIn(Table table, InstanceId id) const;

  std::vector<uint32_t> words;
  abi::FlowTables view{};
  std::vector<abi::BlockId> blocks;
  std::vector<uint32_t> owners;
  std::vector<abi::InstructionId> runEnds;
  std::vector<llvm::SmallVector<uint32_t, 2>> predecessors, instances, callers, callees;
};

} // namespace coppice::pruning
