// Sketch.h: makes flow tables from a few lines of text.
//
//   function main                            One instance each. Opaque code may call
//   top: load faults; test sides -> no yes   `callback f`, and `unused f` has no instance.
//   yes: set writes=5; log call=f -> no      A block is its label, instructions and successors.
//   no: end return
//
// An instruction is its name and its traits. `point` and `sides` give it points; `call=` is a
// direct call, `via=` a target of an indirect one, and `opaque` calls back. Its site has its own
// number.
#pragma once

#include "passes/analysis/TableData.h"
#include "runtime/pruning/flow/Graph.h"

#include <llvm/ADT/StringMap.h>

#include <functional>
#include <set>

namespace coppice::test {

class Sketch {
public:
  /// Locations 5 to 8 are the fields of this origin, whose 16 bytes repeat.
  static constexpr uint32_t kArrayOrigin = 2, kArrayLife = 4, kLocations = 9;

  explicit Sketch(llvm::StringRef text);

  abi::InstructionId operator[](llvm::StringRef name) const { return instructions.at(name); }
  abi::BlockId block(llvm::StringRef label) const { return blocks.at(label); }

  std::string section() const;
  pruning::ProgramSize size() const;
  pruning::Graph graph() const { return llvm::cantFail(pruning::Graph::parse(section(), size())); }

  void want(llvm::StringRef name, uint32_t side = 0) { wanted.insert(pointOf(name) + side); }
  void cover(llvm::StringRef name, uint32_t side = 0) { wanted.erase(pointOf(name) + side); }
  std::function<bool(uint32_t)> wants() const {
    return [this](uint32_t point) { return wanted.contains(point); };
  }

  analysis::OwnedTables<abi::FlowTable> tables;

private:
  using Lists = std::vector<std::vector<uint32_t>>;

  void addBlock(llvm::StringRef line);
  void addInstruction(llvm::StringRef text);
  uint32_t pointOf(llvm::StringRef name) const {
    return tables[abi::FlowTable::Points][(*this)[name]];
  }

  llvm::StringMap<uint32_t> instances, blocks, instructions;
  Lists successors{{}}, callees{{}}, writes{{}};
  uint32_t pointCount = 0;
  std::set<uint32_t> wanted;
};

} // namespace coppice::test
