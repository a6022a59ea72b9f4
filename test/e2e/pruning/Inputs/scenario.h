// scenario.h: what the scenarios of a program share. scenarios.py runs them.
//
// The search is depth-first from an input of zeros. So the first paths of a scenario are decoys,
// which miss its goal, and a pruner that learns too much from them never runs the path that hits.
#pragma once

#include "main.h"

// Each has a word of memory to itself.
static long mode, armed, noise, reached;

/// A checkpoint whose branch decides nothing.
static inline void meet(void) {
  if (in[1])
    noise++;
}

/// The decoys leave `mode` at 0, and meet the paths that set it.
static inline void diverge(void) {
  if (in[0])
    mode = 1;
  meet();
}

/// The same, after a decoy with another value. Only a word that is seen to vary enters formulas.
static inline void divergeWidely(void) {
  mode = -6;
  if (in[5]) {
    mode = 0;
    if (in[0])
      mode = 1;
  }
  meet();
}

/// A path that is cut has still run to its end, so a goal has to lie past one more branch.
static inline int key(void) { return in[3] == 'K'; }
