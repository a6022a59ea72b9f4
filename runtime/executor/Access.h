// Access.h: finds the object that an access is meant for, and checks the access against it.
#pragma once

#include "runtime/executor/Arena.h"
#include "runtime/executor/Watch.h"

namespace coppice::executor {

/// A 64-bit value as the program holds it. The label may be 0.
struct Value {
  uint64_t concrete;
  Label label = 0;

  Label expression() const;
};

/// The object that the pointer derives from. If that depends on input, each object is a side.
Object objectOf(Value pointer, SiteId site);

Label offsetIn(const Object &object, Value pointer);

inline Value sizeOf(const Object &object) {
  return {object.record->size, object.record->sizeLabel};
}

/// The fault of touching an object that is not live, or of leaving one that is.
[[noreturn]] void faultMissing(const Object &object, SiteId site);

/// Faults unless the bytes lie within one live object, or in memory without known bounds.
void checkAccess(uint64_t address, uint64_t size, Intent intent, SiteId site);

/// The same, where the pointer or the size may be symbolic. Returns the object.
Object checkAccess(Value pointer, Value size, Intent intent, SiteId site);

} // namespace coppice::executor
