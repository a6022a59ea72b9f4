// Watch.h: sees every access while a skipped call awaits recovery, and in the checking mode.
#pragma once

#include "runtime/executor/Object.h"

namespace coppice::executor {

/// Check needs only the object's bounds and its being alive.
enum class Intent : uint8_t { Check, Read, Write };

namespace watch {

inline constexpr uint32_t kPendingCalls = 1;
inline constexpr uint32_t kChecking = 2;
/// Wants the hooks, but nothing of this file.
inline constexpr uint32_t kTracing = 4;

inline bool isOn() { return abi::__coppice_watching[0] & ~kTracing; }

inline void set(uint32_t reason, bool on) {
  abi::__coppice_watching[0] = (abi::__coppice_watching[0] & ~reason) | (on ? reason : 0);
}

// Each comes before the access and its check, and recovers the calls that the access depends on.

void bytes(uint64_t address, uint64_t size, Intent intent, SiteId site);

/// For a symbolic address or size. A write then keeps some of the old contents, so it reads too.
void anywhereIn(const Object &object, uint64_t address, Intent intent, SiteId site);

/// A read up to a byte that is zero on every input of the path.
void string(uint64_t address, SiteId site);

/// Opaque code may read the object, or with none, its own state.
void opaqueUse(const Object &object, SiteId site);

void inputsMade(SiteId site);

} // namespace watch
} // namespace coppice::executor
