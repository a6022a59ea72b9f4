#include "runtime/executor/Recovery.h"

#include "runtime/executor/Decide.h"
#include "runtime/executor/PathMap.h"
#include "runtime/executor/SkippedCalls.h"
#include "runtime/executor/Snapshot.h"
#include "runtime/executor/Tables.h"
#include "runtime/executor/Trace.h"
#include "runtime/executor/Watch.h"

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>

namespace coppice::executor::recovery {

using namespace abi;
using analysis::Location;
using analysis::Slice;

namespace {

/// An event, or a dependence on earlier calls: `low` is then the location, `high` the first call.
struct Held {
  Event event;
  bool isDependence;
  bool done;
};

struct Call {
  uint32_t rule;
  uint32_t function;
  SiteId site;
  uint32_t firstHeld, endHeld;
  uint32_t undone;
  bool recovered;
  bool halted;
  Outcome halt;

  bool isPending() const { return undone != 0 || halted; }
};

/// No call numbered from `from` up to `to` awaits recovery for the location.
struct Clean {
  uint32_t from, to;
};

struct RecoveryState {
  uint32_t pendingCalls;
  const Call *firstHalted;
  /// The call whose recovery has reached its halt.
  const Call *ending;
  bool settling;
  List<Call, skipped::kMostCalls> calls;
  List<Held, kMaxEvents> held;
  PathMap<bool> slicesRecovered;
  PathMap<bool> alreadyHeld;
  PathMap<Clean> clean;
};

/// Stands for the call in the key of a Settle event.
constexpr uint32_t kAllCalls = UINT32_MAX;

RecoveryState &state() { return stateOwnedBy<RecoveryState>(Owner::Recovery); }

SkipCounts &countsOf(const Call &call) { return pathLog().skipCounts[call.rule]; }

bool isFirst(PathMap<bool> &map, const PathMap<bool>::Key &key) {
  bool *seen = map.findOrAdd(key);
  return !seen || !std::exchange(*seen, true);
}

void push(const Held &held) {
  if (state().held.full())
    endPath(Ending::TooLong, held.event.site);
  state().held.push(held);
  trace::leaveOutSkippedCall();
}

/// Only the first of equal entries can have an effect.
void pushOnce(const Held &held) {
  const uint64_t where = uint64_t{skipped::endedCount()} << 33 | uint64_t{held.isDependence} << 32;
  if (isFirst(state().alreadyHeld,
              {where | held.event.site, held.event.low << 32 | held.event.high}))
    push(held);
}

void addToPending(int change) {
  state().pendingCalls += change;
  watch::set(watch::kPendingCalls, state().pendingCalls != 0);
}

uint64_t detourKey(uint32_t call) { return uint64_t{path().decisions} << 32 | call; }

bool isAskedToDetour(uint32_t call) {
  const Chopping &chopping = request().chopping;
  const std::span detours(chopping.detours.data(), std::min(chopping.detourCount, kMaxDetours));
  return std::ranges::find(detours, detourKey(call)) != detours.end();
}

void logDetour(EventKind kind, uint32_t call, SiteId site) {
  trace::abandon();
  logNow({detourKey(call), 0, 0, site, site, kind, true});
}

/// The first call in [since, end) that awaits recovery for the location, or `end`.
uint32_t firstPending(Location location, uint32_t since, uint32_t end) {
  if (since >= end)
    return end;
  Clean spare{};
  Clean *known = state().clean.findOrAdd({location, 0});
  Clean &clean = known ? *known : spare;
  if (since < clean.from || since > clean.to)
    clean = {since, since};
  for (; clean.to < end; ++clean.to) {
    const Call &call = state().calls.items[clean.to];
    if (call.isPending() && analysis::mayModify(call.function, location) &&
        !state().slicesRecovered.find({clean.to, location}))
      break;
  }
  return std::min(clean.to, end);
}

void recoverRange(Location location, uint32_t since, uint32_t end);

/// The branches since the call may have decided the event already.
void release(const Call &call, Event event) {
  if (event.kind != EventKind::Loss && isFixed(event.label))
    return;
  event.recovered = true;
  logNow(event);
  markWhatItFixes(event);
  ++countsOf(call).eventsRecovered;
}

/// A slice holds every explicit halt, and the checks of its own accesses. But whether an object
/// lives, and how much was spent, depends on the whole call.
bool explainsHalt(Slice slice, const Outcome &halt) {
  if (halt.ending == Ending::Exited || halt.ending == Ending::Discarded)
    return slice.has(halt.site);
  return halt.ending == Ending::Faulted && halt.site != 0 && slice.has(halt.site) &&
         halt.fault != Fault::UseAfterFree && halt.fault != Fault::DoubleFree &&
         halt.fault != Fault::Crash;
}

void releaseEvents(Call &call, uint32_t number, Slice slice) {
  // A call without events has nothing to widen to, and with more fuel it may not be pending.
  bool whole = request().chopping.whole || call.firstHeld == call.endHeld;
  for (uint32_t next = call.firstHeld;;) {
    const bool atEnd = next == call.endHeld;
    if (!whole &&
        (isAskedToDetour(number) || (atEnd && call.halted && !explainsHalt(slice, call.halt)))) {
      logDetour(EventKind::Widen, number, call.site);
      whole = true;
      next = call.firstHeld;
      continue;
    }
    if (atEnd)
      return;
    Held &held = state().held.items[next++];
    if (held.done || !(whole || slice.has(held.event.site)))
      continue;
    held.done = true;
    --call.undone;
    if (held.isDependence)
      recoverRange(held.event.low, held.event.high, number);
    else
      release(call, held.event);
  }
}

/// The criterion is a location, or one of these.
constexpr uint64_t kResult = uint64_t{1} << 32;
constexpr uint64_t kHalts = kResult + 1;

void recover(uint32_t number, uint64_t criterion) {
  Call &call = state().calls.items[number];
  if (!call.isPending() || !isFirst(state().slicesRecovered, {number, criterion}))
    return;
  // The trace lacks the call, whose effects matter from here on.
  trace::abandon();
  ++countsOf(call).recoveries;
  countsOf(call).callsRecovered += !std::exchange(call.recovered, true);
  const bool whole = request().chopping.whole;
  releaseEvents(call, number,
                whole                  ? Slice{}
                : criterion == kResult ? analysis::sliceForResult(call.function)
                : criterion == kHalts  ? analysis::sliceForHalts(call.function)
                                       : analysis::sliceForLocation(call.function, criterion));
  if (call.halted) {
    state().ending = &call;
    endPath(call.halt);
  }
  if (!call.isPending())
    addToPending(-1);
}

void recoverRange(Location location, uint32_t since, uint32_t end) {
  for (uint32_t number = firstPending(location, since, end); number < end;
       number = firstPending(location, number + 1, end))
    recover(number, location);
}

/// The user needs an input that gets past the calls, so their halts join the tree below this leaf.
void settle() {
  RecoveryState &recovery = state();
  if (recovery.settling || (recovery.firstHalted == recovery.ending && !isAskedToDetour(kAllCalls)))
    return;
  recovery.settling = true;
  logDetour(EventKind::Settle, kAllCalls, 0);
  for (uint32_t number = 0; number < recovery.calls.count; ++number) {
    if (&recovery.calls.items[number] == recovery.ending)
      return;
    recover(number, kHalts);
  }
}

void logSkipped(uint32_t function, SiteId site) {
  constexpr std::string_view kStart = "skipped call to ";
  char reason[sizeof pathLog().reasons[0]] = {};
  std::ranges::copy(kStart, reason);
  std::strncat(reason, tables::strings() + tables::functions()[function].name,
               sizeof reason - kStart.size() - 1);
  __coppice_caller[0] = site;
  logExactLoss(reason, site);
}

void logUnrecoveredCalls() {
  SiteId last = 0;
  for (const Call &call : state().calls)
    if (call.undone != 0 && std::exchange(last, call.site) != call.site)
      logSkipped(call.function, call.site);
}

} // namespace

void hold(const Event &event) {
  if (event.kind == EventKind::Loss)
    pushOnce({event, false, false});
  else
    push({event, false, false});
}

bool addCall(uint32_t rule, SiteId site, const Outcome *halt) {
  RecoveryState &recovery = state();
  const uint32_t first = recovery.calls.empty() ? 0 : recovery.calls.end()[-1].endHeld;
  const uint32_t count = recovery.held.count - first;
  recovery.calls.push({rule, request().chopping.rules[rule].function, site, first, first + count,
                       count, false, halt != nullptr, halt ? *halt : Outcome{}});
  const Call &call = recovery.calls.end()[-1];
  ++countsOf(call).calls;
  countsOf(call).eventsHeld += count;
  if (halt && !recovery.firstHalted)
    recovery.firstHalted = &call;
  if (call.isPending())
    addToPending(1);
  return call.isPending();
}

bool isPending(Location location, uint32_t since) {
  return firstPending(location, since, state().calls.count) < state().calls.count;
}

void need(Location location, uint32_t since, SiteId site) {
  if (!skipped::inside())
    recoverRange(location, since, state().calls.count);
  else if (isPending(location, since))
    pushOnce({{location, since, 0, site, 0, {}, false}, true, false});
}

void needResult(uint32_t ticket) { recover(ticket - 1, kResult); }

void recoverIfItMayUnwind(uint32_t ticket) {
  if (ticket == 0)
    return;
  // A halt with no event before it happens on every input of the path.
  const Call &call = state().calls.items[ticket - 1];
  if (call.undone == 0 || analysis::mayUnwind(call.function))
    recover(ticket - 1, kHalts);
}

Outcome conclude(const Outcome &outcome) {
  RecoveryState &recovery = state();
  if (skipped::Progress &call = skipped::progress(); call.inside) {
    if (hasTakenInput() && outcome.ending != Ending::TimedOut)
      skipped::abandon(outcome);
    call.inside = false;
    if (hasTakenInput())
      logSkipped(request().chopping.rules[call.rule].function, call.site);
  }
  // The explorer runs a path that lacked fuel again, and it must then log the same events.
  if (outcome.ending == Ending::OutOfFuel && !recovery.ending)
    return outcome;
  // A full log is a loss of its own.
  if (pathLog().eventCount < kMaxEvents) {
    settle();
    logUnrecoveredCalls();
  }
  if (!recovery.firstHalted)
    return outcome;
  Outcome real = recovery.firstHalted->halt;
  real.haltedEarly = true;
  return real;
}

void reset() {
  RecoveryState &recovery = state();
  recovery.pendingCalls = recovery.calls.count = recovery.held.count = 0;
  recovery.firstHalted = recovery.ending = nullptr;
  recovery.settling = false;
}

} // namespace coppice::executor::recovery
