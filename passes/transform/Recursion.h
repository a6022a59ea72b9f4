// Recursion.h: finds the functions that can call themselves, for the plugin and the driver.
#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/CallGraph.h>

namespace coppice {

/// Only direct calls count.
inline llvm::DenseSet<const llvm::Function *> recursiveFunctions(llvm::Module &module) {
  llvm::DenseSet<const llvm::Function *> recursive;
  llvm::CallGraph graph(module);
  for (auto component = llvm::scc_begin(&graph); !component.isAtEnd(); ++component)
    if (component.hasCycle())
      for (const llvm::CallGraphNode *node : *component)
        recursive.insert(node->getFunction());
  return recursive;
}

} // namespace coppice
