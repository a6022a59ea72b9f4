// Pruning past skipped calls. That begins only once a call stays skipped, as `idle` does.
// RUN: %cc %s -o %t && %scenarios %s %t
#include "Inputs/scenario.h"

#include <stdio.h>
#include <unistd.h>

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

static void printInMode(void) {
  if (in[4])
    unread++;
  if (mode)
    puts("text");
}

/// Discarded output recovers no call, though it changes the stream.
SCENARIO(skippedOutput) {
  idle();
  diverge();
  printInMode();
  close(STDOUT_FILENO);
  if (fflush(stdout) != 0 && key())
    reached++; // GOAL --skip idle,printInMode
}

static void seek(void) {
  if (key())
    armed = 1; // GOAL --skip seek
}

/// Nothing wanted lies past the checkpoint, but the read that recovers the call does.
SCENARIO(laterRecovery) {
  seek();
  meet();
  if (armed)
    noise++;
}
