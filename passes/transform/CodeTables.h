// CodeTables.h: gathers the code tables of abi/Code.h.
#pragma once

#include "passes/transform/CodeConstants.h"
#include "passes/transform/CodeNumbering.h"

namespace coppice {

class CodeTables {
public:
  /// The module is lowered, and not yet instrumented.
  CodeTables(llvm::Module &module, const CodeNumbering &numbering,
             const llvm::DenseSet<const llvm::Function *> &callbacks);

  /// These know only the instructions and the functions that the module had then.
  abi::InstructionId idOf(const llvm::Instruction &instruction) const {
    return numbering.of(instruction);
  }
  uint32_t numberOf(const llvm::Function &function) const { return functionNumbers.at(&function); }

  /// Adds what the program tables say about a function's own instructions.
  void notePlaces(llvm::ArrayRef<llvm::Instruction *> original, TableBuilder &tables,
                  FunctionSites &sites);
  void emit(llvm::Module &module) const;

private:
  friend class FunctionEncoder;

  const CodeNumbering &numbering;
  llvm::DenseMap<const llvm::Function *, uint32_t> functionNumbers;
  llvm::DenseMap<abi::InstructionId, uint32_t> switches; ///< Their operations.

  CodeConstants constants;
  std::vector<abi::CodeFunction> functions;
  std::vector<abi::Operation> operations;
  std::vector<abi::Edge> edges{1};
  std::vector<abi::Phi> phis;
  std::vector<abi::Operand> operands;
  std::vector<abi::SourceLine> lines;
  std::vector<uint8_t> registers;
};

} // namespace coppice
