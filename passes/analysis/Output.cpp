#include "passes/analysis/Output.h"

#include "passes/analysis/Library.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Regex.h>

using namespace llvm;

namespace coppice::analysis {
namespace {

/// The library's name for the function, or nothing if it is not its model.
StringRef modelledName(const Function &function) {
  StringRef name = function.getName();
  return name.consume_front("__coppice_model_") ? name.split('.').first : "";
}

/// The members of std::ostream that write, and the free functions that take one first.
bool isInserter(StringRef name) {
  constexpr StringLiteral kPrefixes[] = {
      "_ZNSolsE", "_ZNSo9_M_insert", "_ZNSo3putE", "_ZNSo5writeE",          "_ZNSo5flushE",
      "_ZStls",   "_ZSt4endl",       "_ZSt5flush", "_ZSt16__ostream_insert"};
  return any_of(kPrefixes, [&](StringRef prefix) { return name.starts_with(prefix); }) &&
         !name.contains("basic_streambuf");
}

/// A stream's buffer, its locale and the stream that it is tied to may all be the user's code.
bool canRedirect(const Function &function) {
  if (is_contained({"dup2", "dup3", "freopen"}, modelledName(function)))
    return true;
  const StringRef name = function.getName();
  const bool ties = name.contains("3tieEP");
  if (!(name.contains("_ZNSt9basic_ios") || name.contains("_ZNSt8ios_base")) ||
      !(ties || name.contains("5rdbufEP") || name.contains("5imbueE")))
    return false;
  return any_of(function.users(), [&](const User *user) {
    const auto *call = dyn_cast<CallBase>(user);
    if (ties && call && call->arg_size() == 2 && isa<ConstantPointerNull>(call->getArgOperand(1)))
      return false;
    const auto *use = dyn_cast<Instruction>(user);
    return !use || !isModel(*use->getFunction());
  });
}

} // namespace

bool holdsCountDirective(const Constant &data) {
  static const Regex directive("%[-+ #0'I1-9$*.hlLqjzZt]*n");
  const auto *text = dyn_cast<ConstantDataSequential>(&data);
  return text && directive.match(text->getRawDataValues());
}

Output::Output(const Module &module)
    : output(module.getNamedGlobal("__coppice_model_stdout")),
      errors(module.getNamedGlobal("__coppice_model_stderr")),
      redirects(any_of(module, canRedirect)) {}

Destination Output::destinationOf(const CallBase &call, const Function &callee) const {
  const StringRef name = modelledName(callee);
  if (redirects || name.empty() || call.arg_size() < callee.arg_size())
    return {};
  if (isInserter(name))
    return {Destination::Argument, 0};
  if (name == "write") {
    const auto *descriptor = dyn_cast<ConstantInt>(call.getArgOperand(0));
    return {descriptor && (descriptor->equalsInt(1) || descriptor->equalsInt(2))
                ? Destination::Discarded
                : Destination::None};
  }
  // Its argument may be null, for all streams.
  if (name == "fflush") {
    const Value *variable = getLoadStorePointerOperand(call.getArgOperand(0));
    return {variable && (variable == output || variable == errors) ? Destination::Argument
                                                                   : Destination::None};
  }
  // The other output functions call these.
  return StringSwitch<Destination>(name)
      .Cases("printf", "vprintf", "__printf_chk", "__vprintf_chk", {Destination::StandardOutput})
      .Cases("fprintf", "vfprintf", "__fprintf_chk", "__vfprintf_chk", {Destination::Argument, 0})
      .Cases("fputc", "fputs", {Destination::Argument, 1})
      .Case("fwrite", {Destination::Argument, 3})
      .Default({});
}

/// std::cout and its like are the only streams among the C++ library's own variables.
bool Output::discards(const Function &callee, const Object &stream) const {
  return isInserter(modelledName(callee)) ? stream.kind == Object::Library
                                          : isStandardStream(stream);
}

bool Output::isStandardStream(const Object &stream) const {
  return any_of(std::array{output, errors}, [&](const GlobalVariable *variable) {
    return variable && stream.source == variable->getInitializer();
  });
}

} // namespace coppice::analysis
