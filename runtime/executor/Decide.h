// Decide.h: the points at which a path commits to something about its input.
// None of them logs an event for a value that is already fixed.
#pragma once

#include "runtime/executor/Arena.h"

namespace coppice::executor {

/// The value of a one-bit label, as an event of the given kind: Branch, Check or Assume.
bool decide(abi::EventKind kind, Label condition, SiteId site);

inline bool branchOn(Label condition, SiteId site) {
  return decide(abi::EventKind::Branch, condition, site);
}

/// Whether the label is live and has the value that the program computed. Another value is a loss.
bool agrees(Label label, uint64_t value, SiteId site);

/// Fixes the label, which may be 0, at its value. Each other value is a side of its own.
void enumerate(Label label, uint64_t value, SiteId site);

/// The same, but each other value is lost.
void pin(Label label, uint64_t value, SiteId site);

/// Keeps a 64-bit label within the bounds, which hold its value.
void confine(Label label, uint64_t low, uint64_t high, SiteId site);

/// The side of a switch that the value takes.
void decideSwitch(Label selector, uint64_t value, SiteId site);

/// Notes the values that a logged event leaves no choice in.
void markWhatItFixes(const abi::Event &event);

/// Lets the explorer check the label against the value, if it asked to.
inline void verify(Label label, uint64_t value, SiteId site) {
  if (label != 0 && request().verify)
    logEvent(abi::EventKind::Verify, label, value, 0, site);
}

} // namespace coppice::executor
