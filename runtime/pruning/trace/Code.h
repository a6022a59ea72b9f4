// Code.h: the code tables of an executor. They are validated once, so any index found in them may
// be used unchecked.
#pragma once

#include "coppice/abi/Code.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <span>
#include <vector>

namespace coppice::pruning {

struct Code {
  std::vector<abi::CodeConstant> constants;
  std::vector<abi::CodeFunction> functions;
  std::vector<abi::Operation> operations;
  std::vector<abi::Edge> edges;
  std::vector<abi::Phi> phis;
  std::vector<abi::Operand> operands;
  std::vector<abi::SourceLine> lines;
  std::vector<uint8_t> registers;
  uint32_t symbolCount = 0;

  static llvm::Expected<Code> parse(llvm::StringRef section);

  std::span<const abi::Operand> listOf(const abi::Operation &operation) const {
    return std::span(operands).subspan(operation.b, operation.c);
  }
};

} // namespace coppice::pruning
