// How facts are joined, matched and handed on. In each scenario, a fact that says a little too much
// would cover the only path to the goal.
// RUN: %cc %s -o %t && %scenarios %s %t
#include "Inputs/scenario.h"

#include <stdio.h>

static unsigned char value, wide[512];

// Formulas and joins.

// The fact is true of the next input, but not of all that take its path.
SCENARIO(trueOfOneInput) {
  divergeWidely();
  if (in[3] + mode == 256)
    reached++; // GOAL
}

// 257 and 263 are primes, which it takes the solver to see.
SCENARIO(infeasibleSide) {
  divergeWidely();
  if (in[2] * in[3] == 257 - mode)
    reached++; // GOAL
}

SCENARIO(storeBetweenCheckpoints) {
  armed = 0;
  divergeWidely();
  armed = mode;
  if (in[2])
    noise++;
  if (in[3] + armed == 256)
    reached++; // GOAL
}

SCENARIO(pinOnComputedByte) {
  divergeWidely();
  value = mode > 0;
  if (in[2])
    noise++;
  if (value && key())
    reached++; // GOAL
}

// The length of so long a string has no formula. Unlike strlen, puts finds it with no branch.
SCENARIO(symbolicLength) {
  memset(wide, 'a', 400);
  wide[50] = in[3];
  if (in[0])
    wide[50] = in[3] - 'K';
  meet();
  if ((puts((char *)wide) == 51) & key())
    reached++; // GOAL
}

SCENARIO(pinOfSecondSide) {
  diverge();
  if (in[2] && mode && key())
    reached++; // GOAL
}

SCENARIO(conditionOfOneSide) {
  divergeWidely();
  if (in[2] < 10 && in[2] + mode == 10)
    reached++; // GOAL
}

// The first branch is outside the slice, so no literal tells its sides apart.
SCENARIO(overlappingSides) {
  divergeWidely();
  if (in[2] >= 10)
    noise++;
  if (in[2] >= 10 && in[2] - mode == 9)
    reached++; // GOAL
}

// The read of the table has no formula, so one side is pinned and the other is not.
SCENARIO(pinnedSibling) {
  wide[7] = 1;
  value = in[3] & 1;
  if (in[0])
    value = in[3];
  meet();
  if (in[2] ? value == 'K' : wide[in[4] + in[5]] == 2)
    reached++; // GOAL
}

// Sides that are dropped with no run.

SCENARIO(decidingBranch) {
  if (in[0])
    armed = 1;
  if (armed)
    reached++; // GOAL
}

SCENARIO(narrowingBranch) {
  if (in[3] >= 10)
    noise++;
  if (key())
    reached++; // GOAL
}

// The store has too many places to follow, so what the load saw says nothing of other inputs.
SCENARIO(scatteredStore) {
  wide[in[0] + in[2] % 64] = 1;
  if (in[0] < 100)
    noise++;
  if (wide[200])
    reached++; // GOAL
}

SCENARIO(narrowingByLink) {
  coppice_assume(in[3] <= in[2]);
  if (in[2] >= 10)
    noise++;
  if (key())
    reached++; // GOAL
}

// Matching.

SCENARIO(otherCaller) {
  if (in[0]) {
    meet();
    if (key())
      reached++; // GOAL
  } else {
    meet();
  }
}

SCENARIO(otherExpression) {
  value = in[3] & 1;
  if (in[0])
    value = in[3];
  meet();
  if (value == 'K')
    reached++; // GOAL
}

SCENARIO(symbolicForPin) {
  value = 0;
  if (in[0])
    value = in[3];
  meet();
  if (value == 'K')
    reached++; // GOAL
}

SCENARIO(widerDomain) {
  if (!in[0])
    coppice_assume(in[3] < 10);
  meet();
  if (key())
    reached++; // GOAL
}

SCENARIO(fewerConstraints) {
  if (!in[0])
    coppice_assume(in[3] <= in[2]);
  meet();
  if (in[3] - in[2] == 5)
    reached++; // GOAL
}

// Unlike the name of a concrete location, that of a later input depends on the inputs before it.
SCENARIO(laterInput) {
  unsigned char early, late;
  mode = 0;
  if (!in[5]) {
    mode = -6;
  } else if (in[0]) {
    coppice_symbolic(&early, 1, "byte");
    coppice_assume(early == 0);
    mode = 1;
  }
  meet();
  coppice_symbolic(&late, 1, "byte");
  if (late + mode == 256)
    reached++; // GOAL
}

// Words that seem to have a single value.

SCENARIO(firstWrite) {
  diverge();
  if (mode && key())
    reached++; // GOAL
}

SCENARIO(initialValue) {
  static long open = 1;
  if (!in[0])
    open = 0;
  meet();
  if (open && key())
    reached++; // GOAL
}

SCENARIO(writtenByEarlierPath) {
  if (in[2])
    armed = 1;
  diverge();
  if (armed + mode == 2 && key())
    reached++; // GOAL
}

SCENARIO(writtenByFill) {
  if (in[0])
    memset(wide, 1, sizeof wide);
  meet();
  if (wide[100] && key())
    reached++; // GOAL
}

// A path that is cut takes over the fact that cut it.

SCENARIO(inheritedPin) {
  if (in[0] && in[2])
    mode = 1;
  meet();
  if (mode && key())
    reached++; // GOAL
}

SCENARIO(pinOnFixedByte) {
  value = 0;
  if (in[0]) {
    if (in[2])
      noise++;
    value = in[2];
  }
  meet();
  if (value && key())
    reached++; // GOAL
}

/// After a decoy as in divergeWidely, two more leave facts for `in[2] < 10` and for the rest. Only
/// both together cut the next.
static void splitThenDiverge(void) {
  mode = 0;
  if (!in[5]) {
    mode = -6;
  } else if (!in[0]) {
    if (in[2] >= 10)
      noise++;
  } else if (in[4]) {
    mode = 1;
  }
}

SCENARIO(inheritedDisjunction) {
  splitThenDiverge();
  meet();
  if (in[2] < 10 ? in[3] + mode == 256 : in[3] + armed == 256)
    reached++; // GOAL
}

SCENARIO(pinOfSecondDisjunct) {
  wide[1] = 1;
  splitThenDiverge();
  meet();
  if ((in[2] < 10 ? wide[mode] : armed) && key())
    reached++; // GOAL
}

static void seek(void) {
  if (mode && key())
    reached++; // GOAL
}

// The loop is long enough to make the call after it a waypoint.
SCENARIO(waypoint) {
  if (in[0] && in[2])
    mode = 1;
  for (int turn = 0; turn < 200; turn++)
    noise++;
  seek();
}

// So large an input renews the engine, which forgets what the first side has left.
SCENARIO(forgottenSide) {
  static char large[5000];
  diverge();
  if (in[2])
    coppice_symbolic(large, sizeof large, "large");
  else
    armed = mode;
  if (armed && key())
    reached++; // GOAL
}
