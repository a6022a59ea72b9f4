#include "runtime/executor/Decide.h"

#include "runtime/executor/Tables.h"

#include <algorithm>

namespace coppice::executor {

using abi::EventKind;

namespace {

bool hasSideToItself(uint64_t value, SiteId site) {
  const uint64_t side = tables::sideOf(site, value);
  return side != 0 && std::ranges::count(tables::casesOf(site), side, &abi::SwitchCase::side) == 1;
}

void fix(EventKind kind, Label label, uint64_t value, SiteId site) {
  if (!agrees(label, value, site))
    return;
  logEvent(kind, label, value, value, site);
  markFixed(label);
}

} // namespace

bool decide(EventKind kind, Label condition, SiteId site) {
  const bool holds = bitsOf(condition) != 0;
  if (!isFixed(condition)) {
    logEvent(kind, condition, holds, 0, site);
    markFixed(condition);
  }
  return holds;
}

bool agrees(Label label, uint64_t value, SiteId site) {
  if (label == 0)
    return false;
  if (valueOf(label) == value)
    return !isFixed(label);
  logLoss("expression disagrees with the program", site);
  return false;
}

void enumerate(Label label, uint64_t value, SiteId site) {
  fix(EventKind::Choice, label, value, site);
}

void pin(Label label, uint64_t value, SiteId site) { fix(EventKind::Pin, label, value, site); }

void decideSwitch(Label selector, uint64_t value, SiteId site) {
  logEvent(EventKind::Switch, selector, value, 0, site);
  if (hasSideToItself(value, site))
    markFixed(selector);
}

void markWhatItFixes(const abi::Event &event) {
  switch (event.kind) {
  case EventKind::Branch:
  case EventKind::Check:
  case EventKind::Assume:
  case EventKind::Pin: return markFixed(event.label);
  case EventKind::Choice: return event.low == event.high ? markFixed(event.label) : void();
  case EventKind::Switch:
    return hasSideToItself(event.low, event.site) ? markFixed(event.label) : void();
  default: return;
  }
}

void confine(Label label, uint64_t low, uint64_t high, SiteId site) {
  if (!isFixed(label) && (rangeOf(label).least() < low || rangeOf(label).most() > high))
    logEvent(EventKind::Choice, label, low, high, site);
}

} // namespace coppice::executor
