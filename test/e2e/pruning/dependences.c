// What a slice must keep. In each scenario, one kind of dependence is all that ties the goal to the
// difference between two prefixes.
// RUN: %cc %s -o %t && %scenarios %s %t
#include "Inputs/scenario.h"

#include <errno.h>

static int cells[2];
static char text[128], copy[128];

// Data.

SCENARIO(flag) {
  diverge();
  if (mode && key())
    reached++; // GOAL
}

SCENARIO(secondOperand) {
  diverge();
  if (armed + mode == 1 && key())
    reached++; // GOAL
}

SCENARIO(selection) {
  diverge();
  if ((mode ? 3 : 4) == 3 && key())
    reached++; // GOAL
}

SCENARIO(storedValue) {
  diverge();
  armed = mode;
  if (armed && key())
    reached++; // GOAL
}

SCENARIO(partlyOverwritten) {
  diverge();
  armed = mode << 8;
  *(char *)&armed = 0;
  if (armed && key())
    reached++; // GOAL
}

SCENARIO(callersRegister) {
  int local = 0;
  if (in[0])
    local = 1;
  meet();
  if (local && key())
    reached++; // GOAL
}

SCENARIO(wideRegister) {
  unsigned __int128 local = 0;
  if (in[0])
    local = (unsigned __int128)1 << 100;
  meet();
  if (local && key())
    reached++; // GOAL
}

SCENARIO(stringLength) {
  memset(text, 'a', 100);
  if (in[0])
    text[50] = 0;
  meet();
  if (strlen(text) == 50 && key())
    reached++; // GOAL
}

// The word that is read comes from two words of the source.
SCENARIO(unalignedCopy) {
  if (in[0])
    text[17] = 1;
  meet();
  memcpy(copy, text + 3, 100);
  long word;
  memcpy(&word, copy + 8, sizeof word);
  if (word && key())
    reached++; // GOAL
}

// Addresses and lengths.

SCENARIO(loadAddress) {
  cells[1] = 1;
  diverge();
  if (cells[mode] && key())
    reached++; // GOAL
}

SCENARIO(copySource) {
  text[1] = 1;
  diverge();
  memcpy(copy, text + mode, 100);
  if (copy[0] && key())
    reached++; // GOAL
}

// The store cannot fault, so it is not kept as a check.
SCENARIO(storeThatMisses) {
  diverge();
  cells[mode & 1] = 1;
  if (cells[1] && key())
    reached++; // GOAL
}

SCENARIO(fillThatStopsShort) {
  diverge();
  memset(text, 1, 100 * mode);
  if (text[50] && key())
    reached++; // GOAL
}

// Control: the decoys run something that the goal's path does not.

SCENARIO(storeMade) {
  armed = 1;
  diverge();
  if (!mode)
    armed = 0;
  if (armed && key())
    reached++; // GOAL
}

SCENARIO(storeMadePastCheckpoint) {
  armed = 1;
  diverge();
  if (!mode) {
    if (in[2])
      noise++;
    armed = 0;
  }
  if (armed && key())
    reached++; // GOAL
}

SCENARIO(phi) {
  diverge();
  int local = 0;
  if (mode)
    local = 1;
  if (local && key())
    reached++; // GOAL
}

static void seek(void) {
  if (key())
    reached++; // GOAL
}

SCENARIO(goalInCallee) {
  diverge();
  if (mode)
    seek();
}

static void idle(void) {}

static void seekByPointer(void) {
  if (key())
    reached++; // GOAL
}

SCENARIO(goalBehindPointer) {
  static void (*handlers[])(void) = {idle, seekByPointer};
  diverge();
  handlers[mode]();
}

// The side that is wanted has no line of its own.
SCENARIO(emptySide) {
  diverge();
  if (in[3] + mode != 256) // SIDES
    noise++;
}

// Potential dependence: the goal's path runs something that the decoys do not.

SCENARIO(storeNotMade) {
  diverge();
  if (mode)
    armed = 1;
  if (armed && key())
    reached++; // GOAL
}

static void arm(void) { armed = 1; }

SCENARIO(callNotMade) {
  diverge();
  if (mode)
    arm();
  if (armed && key())
    reached++; // GOAL
}

SCENARIO(otherCallee) {
  static void (*handlers[])(void) = {idle, arm};
  diverge();
  handlers[mode]();
  if (armed && key())
    reached++; // GOAL
}

// The analyses have one name for both cells, and the later store ends the life of only one.
SCENARIO(neighbourOverwritten) {
  static long many[64];
  diverge();
  if (mode)
    many[armed] = 1;
  many[armed + 1] = 0;
  if (many[armed] + many[armed + 1] && key())
    reached++; // GOAL
}

SCENARIO(errnoNotSet) {
  errno = 0;
  diverge();
  if (mode)
    errno = EDOM;
  if (errno && key())
    reached++; // GOAL
}

SCENARIO(loopNotRepeated) {
  diverge();
  int next = 0, last;
  do
    last = next++;
  while (next <= mode);
  if (last == 1 && key())
    reached++; // GOAL
}

static long count(void) { return armed++; }

SCENARIO(callNotRepeated) {
  diverge();
  long last;
  do
    last = count();
  while (last < mode);
  if (last == 1 && key())
    reached++; // GOAL
}
