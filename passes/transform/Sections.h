// Sections.h: lays tables out in a section of the executor, where the explorer finds them.
#pragma once

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

namespace coppice {

/// The arrays one after the other, with no padding.
std::string bytesOf(const auto &...arrays) {
  std::string bytes;
  (bytes.append(reinterpret_cast<const char *>(arrays.data()),
                arrays.size() * sizeof *arrays.data()),
   ...);
  return bytes;
}

inline void emitSection(llvm::Module &module, llvm::StringRef symbol, llvm::StringRef section,
                        llvm::StringRef bytes) {
  llvm::Constant *contents =
      llvm::ConstantDataArray::getString(module.getContext(), bytes, /*AddNull=*/false);
  auto *tables = new llvm::GlobalVariable(module, contents->getType(), /*isConstant=*/true,
                                          llvm::GlobalValue::ExternalLinkage, contents, symbol);
  tables->setSection(section);
  tables->setAlignment(llvm::Align(alignof(uint64_t)));
}

} // namespace coppice
