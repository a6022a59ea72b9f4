// Trace.h: what an executor records of a path, so that the explorer can replay it on the code
// tables. It is only what those cannot tell: loaded values, sides, addresses, results.
#pragma once

#include "coppice/abi/Node.h"

#include <array>
#include <cstdint>

namespace coppice::abi {

inline constexpr uint32_t kMaxTraceRecords = 1 << 22;

/// An access at a symbolic address, or a symbolic string, is traced place by place up to this.
inline constexpr uint32_t kMostTracedPlaces = 256;
/// Beyond that, the bytes that a load can reach are traced up to this many.
inline constexpr uint32_t kMostScannedBytes = 4096;
inline constexpr uint64_t kBytesPerRecord = 16;

/// A hook appends its records after all of its decisions. A label is live, or else 0.
enum class Traced : uint8_t {
  None, ///< What follows the last record.

  // The first records of a process. Ranges are `value` bytes at `address`.
  Symbol,    ///< The next of `__coppice_symbols` is `value`.
  Global,    ///< A range, with `label` bytes of padding; `detail` is its origin.
  ReadOnly,  ///< A range that never changes.
  Unbounded, ///< A range outside all objects, which opaque code may write.

  Snapshot, ///< Every later path starts here. `detail` is 1 if the program has a shared mapping.
  Decision, ///< The next instruction makes the path's decision number `value`.

  // Control.
  Value,   ///< `value`, with its `label`. Of a wider value, `address` is the upper half.
  Side,    ///< A switch on `value` took side `label`.
  Entry,   ///< Function `label` began; `detail` is 1 if instrumented code called it.
  Arrival, ///< Control came to the end of instruction `label`, with the stack at `address`.
  Skip,    ///< The call `label` is skipped. If `detail`, it holds events back and has no records.

  // Accesses.
  Load,    ///< Of `value`, with its `label`, at `address`.
  Store,   ///< Of `value` at `address`.
  Places,  ///< At one of `label` addresses, `value` apart from `address` on; `detail` Parts follow.
  Part,    ///< The places from `address` on hold `value`, or `label`.
  Bytes,   ///< The next bytes of a scan, in `value` and `address`.
  Block,   ///< A copy or a fill of `value` bytes at `address`; `detail` is a BlockForm.
  Source,  ///< The `address` that the copy reads.
  Target,  ///< A pointer `value` was for an object at `address`; `detail` is a Region.
  Culprit, ///< The same, for the access at which the path faults.
  String,  ///< `value` bytes at `address` were read; `detail` has StringFlags.
  Input,   ///< Object `detail` fills `value` bytes at `address`, from input byte `label` on.
  Spill,   ///< Leaf `label` of a variadic call is `value` bytes at `address`; by value if `detail`.

  // Objects. Their labels are 32 bits wide.
  Birth,    ///< Of `value` bytes, or `label`, at `address`; `detail` is the origin.
  Capacity, ///< That label lies between `address` and `value`.
  Death,    ///< Of the object at `address`.
  Clobber,  ///< Opaque code may write `value` bytes at `address`.
  Known,    ///< After that, the `detail` bytes at `address` hold `value`.

  Done, ///< Ends a list of Deaths or Spills, or the effects of a system call.
};

enum class BlockForm : uint8_t {
  Whole,
  ToEnd, ///< The size is symbolic and ends with the target; `value` is the most that it can be.
  Words, ///< An address is symbolic. The loads of all words follow, and then their stores.
};

enum class Region : uint8_t { Unbounded, Null, Unused, Object };

enum StringFlags : uint8_t {
  kTerminated = 1, ///< The last byte is zero on every input of the path.
  kRunsOff = 2,
  kByteByByte = 4, ///< A Value for each byte follows, instead of Bytes.
};

struct TraceRecord {
  uint64_t value;
  uint64_t address;
  Label label;
  Traced kind : 8;
  uint32_t detail : 24;
};

struct TraceRequest {
  uint32_t limit; ///< Records after the snapshot; 0 turns tracing off.
  /// Unless it is 0, nothing is traced before the instruction that makes this decision.
  uint32_t firstDecision;
};

struct TraceLog {
  uint32_t count;
  uint32_t whole; ///< The trace reaches the end of the path.
  /// Equal for processes whose memory is laid out alike at the snapshot.
  uint64_t layout;
  std::array<TraceRecord, kMaxTraceRecords> records;
};

} // namespace coppice::abi
