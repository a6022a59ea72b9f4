// CodeConstants.h: the constants of the code tables. Addresses are known only once the executor
// runs, so each is an entry of `__coppice_symbols`, which the executor traces.
#pragma once

#include "coppice/abi/Code.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Constants.h>

#include <vector>

namespace coppice {

class CodeConstants {
public:
  /// Appends an operand for each leaf.
  void append(llvm::Constant *constant, llvm::SmallVectorImpl<abi::Operand> &leaves,
              const llvm::DataLayout &layout);
  abi::Operand literal(uint64_t value, unsigned width = 64);

  llvm::ArrayRef<abi::CodeConstant> all() const { return constants; }
  uint32_t symbolCount() const { return symbols.size(); }
  void emitSymbols(llvm::Module &module) const;

private:
  abi::Operand scalar(llvm::Constant *constant, const llvm::DataLayout &layout);
  abi::Operand expression(llvm::ConstantExpr &expression, const llvm::DataLayout &layout);
  abi::Operand bits(const llvm::APInt &value);
  /// A value that differs from all others, and that a replay does not know.
  abi::Operand unknown();
  abi::Operand add(abi::Op op, unsigned width, uint32_t a, uint32_t b = 0, uint64_t value = 0);

  std::vector<abi::CodeConstant> constants{1};
  std::vector<llvm::Constant *> symbols;
  llvm::DenseMap<const llvm::Constant *, abi::Operand> scalars;
  llvm::DenseMap<std::pair<unsigned, uint64_t>, abi::Operand> literals;
};

} // namespace coppice
