// Trace.h: appends the records of abi/Trace.h, on the paths that the explorer wants traced.
// Tracing changes nothing that the program or the other logs can show.
#pragma once

#include "runtime/executor/Path.h"
#include "runtime/executor/Watch.h"

namespace coppice::executor::trace {

using abi::Traced;

struct TraceState {
  abi::TraceRecord *next, *end;
  /// The decision at which tracing is to begin, or 0.
  uint32_t firstDecision;
  bool isWhole;
  bool sharesMapping;
  abi::TraceRecord *skip; ///< Of the skipped call that is running, if that was traced.
  uint64_t layout;
  /// Pages outside the objects that this path could read.
  struct {
    uint64_t page;
    uint32_t epoch;
  } readable[64];
};

inline TraceState &state() { return stateOwnedBy<TraceState>(Owner::Trace); }

inline bool isOn() { return abi::__coppice_tracing[0] != 0; }

/// Whether an access to plain memory needs nothing but `append`.
inline bool isAllThatWatches() {
  return abi::__coppice_watching[0] == watch::kTracing && state().next != state().end;
}

/// Ends the trace short of the path: no replay can get past this point.
void abandon();

/// There must be room.
inline void append(Traced kind, uint64_t value, uint64_t address = 0, Label label = 0,
                   uint32_t detail = 0) {
  *state().next++ = {value, address, label, kind, detail};
}

inline void record(Traced kind, uint64_t value = 0, uint64_t address = 0, Label label = 0,
                   uint32_t detail = 0) {
  if (!isOn())
    return;
  if (state().next == state().end)
    return abandon();
  append(kind, value, address, label, detail);
}

// The life of a path.
void begin();
void describeProcess();
void nearSnapshot();
void passSnapshot();
void decision(uint32_t number);
void finish();

// A skipped call is traced like any other, unless it turns out to hold an event back.
void beginSkip(uint32_t instruction);
void leaveOutSkippedCall();
void endSkip();

/// The contents of at most eight bytes; 0 if the program is about to crash on them.
uint64_t peek(uint64_t address, unsigned size);
void bytes(uint64_t address, uint64_t size);

/// The object that a pointer was found to be for.
void target(Traced kind, uint64_t pointer, const Object &object);
/// A new object, or a new size.
void birth(uint64_t start, const Record &record);
void clobber(const Object &object);

} // namespace coppice::executor::trace
