// Pruning around exceptions.
// RUN: %cxx %s -o %t && %scenarios %s %t
#include "Inputs/scenario.h"

static void meetAndThrow() {
  meet();
  throw 1;
}

SCENARIO(throwAhead) {
  try {
    meetAndThrow();
  } catch (int) {
    if (key())
      reached++; // GOAL
  }
}

static void throwIfSet() {
  diverge();
  if (mode)
    throw 1;
}

SCENARIO(throwNotMade) {
  try {
    throwIfSet();
  } catch (int) {
    if (key())
      reached++; // GOAL
  }
}
