// Output.h: recognises the calls that print to the standard output or the standard error.
//
// The executor throws such output away, so it changes nothing that the program reads back. The
// models' code does not show that, as it also serves files. Without this rule every function that
// prints would depend on all that printed before it.
#pragma once

#include "passes/analysis/Places.h"

#include <llvm/IR/InstrTypes.h>

namespace coppice::analysis {

/// Where a call of an output function finds its stream.
struct Destination {
  enum Kind : uint8_t { None, Discarded, Argument, StandardOutput };

  Kind kind = None;
  unsigned argument = 0;
};

class Output {
public:
  explicit Output(const llvm::Module &module);

  /// None for any other call, and in a program that can redirect its standard streams.
  Destination destinationOf(const llvm::CallBase &call, const llvm::Function &callee) const;
  /// Whether the object, given to that function as its stream, is a standard one.
  bool discards(const llvm::Function &callee, const Object &stream) const;
  /// Whether it is what `stdout` or `stderr` first points to.
  bool isStandardStream(const Object &stream) const;

  /// The variable `stdout`.
  const llvm::GlobalVariable *standardOutput() const { return output; }

private:
  const llvm::GlobalVariable *output, *errors;
  bool redirects;
};

/// Whether the data, as a format of printf, may have a %n.
bool holdsCountDirective(const llvm::Constant &data);

} // namespace coppice::analysis
