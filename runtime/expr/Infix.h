// Infix.h: expressions as a C programmer would write them, for messages to the user.
// Changes of width are left out, and so is what lies too deep: the text is no exact record.
#pragma once

#include "runtime/expr/Expr.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <string>

namespace coppice::expr {

/// `name` gives the text for `count` neighbouring input bytes that are read as one number.
std::string toInfix(const Expr *root,
                    llvm::function_ref<std::string(uint32_t first, uint32_t count)> name);

} // namespace coppice::expr
