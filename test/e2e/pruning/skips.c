// Pruning past skipped calls. That begins only once a call stays skipped, as `idle` does.
// RUN: %cc %s -o %t && %scenarios %s %t
#include "Inputs/scenario.h"

static long unread;

static void idle(void) {
  if (in[2])
    unread++;
}

static void armIfKey(void) {
  if (key())
    armed = 1;
}

SCENARIO(skippedWrite) {
  armed = 0;
  idle();
  if (in[0])
    armIfKey();
  meet();
  if (armed)
    reached++; // GOAL --skip idle,armIfKey
}
