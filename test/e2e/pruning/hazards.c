// Pruning around bugs, halts, assumptions, opaque code and jumps.
// RUN: %cc %s -o %t && %scenarios %s %t
#define _GNU_SOURCE
#include "Inputs/scenario.h"

#include <search.h>
#include <setjmp.h>
#include <stdlib.h>
#include <unistd.h>

// Bugs in code that is not wanted for its own sake.

SCENARIO(divisor) {
  diverge();
  noise = 100 / (in[3] + 1 - 76 * mode); // BUG division-by-zero
}

SCENARIO(checkNotRun) {
  diverge();
  if (mode)
    noise = 100 / (in[3] - 'K'); // BUG division-by-zero
}

static char *block;

// The pointer is the same on all paths.
SCENARIO(freedBlock) {
  block = malloc(4);
  if (in[0])
    free(block);
  meet();
  if (key())
    *block = 1; // BUG use-after-free
}

SCENARIO(smallerBlock) {
  long size = 4;
  if (in[0])
    size = 3;
  block = malloc(size);
  meet();
  if (key())
    block[3] = 1; // BUG out-of-bounds
}

SCENARIO(leak) {
  block = malloc(4); // BUG leak --check leak
  diverge();
  if (mode && key())
    block = NULL;
}

// The decoys end early.

SCENARIO(halt) {
  diverge();
  if (!mode)
    exit(0);
  if (key())
    reached++; // GOAL
}

SCENARIO(failedCheck) {
  diverge();
  noise = 100 / mode;
  if (key())
    reached++; // GOAL
}

SCENARIO(failedAccess) {
  static long *pointers[] = {NULL, &noise};
  diverge();
  *pointers[mode] = 1;
  if (key())
    reached++; // GOAL
}

// Assumptions.

SCENARIO(passedAssumption) {
  diverge();
  coppice_assume(!key() | mode);
  if (key())
    reached++; // GOAL
}

// 257 is a prime, which it takes the solver to see.
SCENARIO(failedAssumption) {
  diverge();
  coppice_assume(in[2] * in[3] == 257 - mode);
  reached++; // GOAL
}

// The first path runs the goal, but yields no test.
SCENARIO(discardedPath) {
  if (!in[0])
    reached++; // GOAL
  coppice_assume(key());
}

// Opaque code, whose state has no location.

static long firstRandom(long seed) {
  srand48(seed);
  return lrand48();
}

SCENARIO(opaqueResult) {
  const long wanted = firstRandom(1);
  diverge();
  srand48(mode);
  if (lrand48() == wanted && key())
    reached++; // GOAL
}

SCENARIO(opaqueWrite) {
  static char from[2], to[2];
  if (in[0])
    from[0] = 1;
  meet();
  swab(from, to, 2);
  if (to[1] && key())
    reached++; // GOAL
}

// The second side yields no fact, so the first one's must not speak for both.
SCENARIO(sideWithoutFact) {
  const long wanted = firstRandom(1);
  diverge();
  if (in[2] && firstRandom(mode) == wanted && key())
    reached++; // GOAL
}

static int compare(const void *wanted, const void *element) {
  if (key())
    reached++; // GOAL
  return wanted != element;
}

SCENARIO(callbackNotMade) {
  static void *trees[2];
  tsearch(NULL, &trees[1], compare);
  diverge();
  tfind(NULL, &trees[mode], compare);
}

static int after(const void *wanted, const void *element) { return 1; }

static void visit(const void *node, VISIT order, int depth) {
  if (order == preorder) {
    meet();
    return;
  }
  if (key())
    reached++; // GOAL
}

SCENARIO(laterCallback) {
  static void *tree;
  tsearch(NULL, &tree, after);
  tsearch(NULL, &tree, after);
  twalk(tree, visit);
}

// Jumps.

static jmp_buf first, second;

SCENARIO(jumpAhead) {
  if (!setjmp(first)) {
    meet();
    longjmp(first, 1);
  }
  if (key())
    reached++; // GOAL
}

static void jumpIfSet(void) {
  if (mode)
    longjmp(first, 1);
}

SCENARIO(jumpNotMade) {
  if (!setjmp(first)) {
    diverge();
    jumpIfSet();
  } else if (key()) {
    reached++; // GOAL
  }
}

// No branch tells the two landings apart.
SCENARIO(otherLanding) {
  static jmp_buf *landings[] = {&second, &first};
  setjmp(first);
  if (armed && key())
    reached++; // GOAL
  setjmp(second);
  if (armed++)
    return;
  diverge();
  longjmp(*landings[mode], 1);
}

// Exit handlers.

static long finished;

static void atExit(void) {
  if (!finished && key())
    reached++; // GOAL
}

SCENARIO(exitNotMade) {
  atexit(atExit);
  diverge();
  if (mode)
    exit(0);
  finished = 1;
}

static long destroys;

__attribute__((destructor)) static void destroy(void) {
  if (destroys && key())
    reached++; // GOAL
}

SCENARIO(destructor) {
  destroys = 1;
  meet();
}
