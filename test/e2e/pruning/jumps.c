// Pruning around longjmp. In a program that calls setjmp any opaque call may jump, which would hide
// the loss of other rules, so these scenarios stand apart.
// RUN: %cc %s -o %t && %scenarios %s %t
#include "Inputs/scenario.h"

#include <setjmp.h>

static jmp_buf landing;

SCENARIO(jumpAhead) {
  if (!setjmp(landing)) {
    meet();
    longjmp(landing, 1);
  }
  if (key())
    reached++; // GOAL
}

static void jumpIfSet(void) {
  if (mode)
    longjmp(landing, 1);
}

SCENARIO(jumpNotMade) {
  if (!setjmp(landing)) {
    diverge();
    jumpIfSet();
  } else if (key()) {
    reached++; // GOAL
  }
}

static void stay(void) {}
static void jump(void) { longjmp(landing, 1); }

SCENARIO(jumpBehindPointer) {
  static void (*handlers[])(void) = {stay, jump};
  if (!setjmp(landing)) {
    diverge();
    handlers[mode]();
  } else if (key()) {
    reached++; // GOAL
  }
}
