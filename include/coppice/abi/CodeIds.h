// CodeIds.h: the numbers by which the code tables and the flow tables name the lowered program.
#pragma once

#include <cstdint>

namespace coppice::abi {

/// Holds the code tables of Code.h.
inline constexpr const char *kCodeTablesSection = "coppice_code_tables";

/// Both count from 1 through the instrumented functions, in the module's order.
using BlockId = uint32_t;
using InstructionId = uint32_t;

} // namespace coppice::abi
