// Pruning around bugs, halts, assumptions and opaque code.
// RUN: %cc %s -o %t && %scenarios %s %t
#define _GNU_SOURCE
#include "Inputs/scenario.h"

#include <locale.h>
#include <search.h>
#include <stdio.h>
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

SCENARIO(freeNotMade) {
  char *own = malloc(4);
  diverge();
  if (mode)
    free(own);
  if (key())
    *own = 1; // BUG use-after-free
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

// On the decoys the write lands in a neighbour, where the twin cannot see it.
SCENARIO(unconfirmedFault) {
  static char *neighbour;
  block = malloc(8);
  if (!in[0])
    neighbour = malloc(8);
  meet();
  if (key())
    block[32] = 1; // BUG out-of-bounds
}

SCENARIO(leak) {
  block = malloc(4); // BUG leak --check leak
  diverge();
  if (mode && key())
    block = NULL;
}

SCENARIO(hang) {
  diverge();
  while (mode && key()) // BUG timeout --check timeout --path-timeout 0.2
    noise++;
}

SCENARIO(outOfMemory) {
  diverge();
  if (mode && key())
    block = malloc(1L << 40); // BUG out-of-memory --check out-of-memory
}

// A result that nothing uses can still fault.

SCENARIO(deadConstant) {
  static const char table[4] = "abc";
  diverge();
  if (key())
    noise = table[4 * mode]; // BUG out-of-bounds
}

SCENARIO(deadLength) {
  block = memset(malloc(100), 'a', 100);
  if (!in[0])
    block[99] = 0;
  meet();
  if (key())
    fputs(block, stdout); // BUG out-of-bounds
}

// NOLINTNEXTLINE(bugprone-reserved-identifier): the compiler's own division, which has no model.
__attribute__((const)) unsigned __int128 __udivti3(unsigned __int128, unsigned __int128);

SCENARIO(deadNativeCall) {
  diverge();
  if (key())
    noise = (long)__udivti3(100, 1 - mode); // BUG division-by-zero
}

// A model that gives up may hide anything, so a run that never gets there proves too much.
SCENARIO(unmodelled) {
  diverge();
  if (mode && key())
    setlocale(LC_ALL, "C.UTF-8"); // LOSS
}

// The decoys end early.

SCENARIO(halt) {
  diverge();
  if (!mode)
    exit(0);
  if (key())
    reached++; // GOAL
}

// Of the sides of the switch, only the one that halts needs the branch around it. An `if` would
// compute its condition there, which would keep that branch anyway.
SCENARIO(haltOnOneSide) {
  diverge();
  const int byte = in[2];
  if (!mode)
    switch (byte) {
    case 0: _exit(0);
    default: noise++;
    }
  if ((byte == 0) & key())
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

// 257 and 263 are primes, which it takes the solver to see.
SCENARIO(failedAssumption) {
  divergeWidely();
  coppice_assume(in[2] * in[3] == 257 - mode);
  reached++; // GOAL
}

// The first path runs the goal, but yields no test.
SCENARIO(discardedPath) {
  if (!in[0])
    reached++; // GOAL
  meet();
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
  from[0] = 1;
  if (in[0])
    swab(from, to, 2);
  meet();
  if (to[1] && key())
    reached++; // GOAL
}

SCENARIO(unknownAddress) {
  static char from[2], to[2], table[256];
  table[1] = 1;
  if (in[0])
    from[0] = 1;
  swab(from, to, 2);
  meet();
  if (table[to[1]] && key())
    reached++; // GOAL
}

SCENARIO(unknownInFormula) {
  static char from[2], to[2];
  if (in[0])
    from[0] = 1;
  swab(from, to, 2);
  meet();
  if (in[3] + to[1] == 256)
    reached++; // GOAL
}

SCENARIO(opaqueWriteAhead) {
  static char from[2], to[2];
  diverge();
  from[0] = (char)mode;
  swab(from, to, 2);
  if (to[1] && key())
    reached++; // GOAL
}

// The first side yields no fact, so the second one's must not speak for both.
SCENARIO(sideWithoutFact) {
  const long wanted = firstRandom(1);
  diverge();
  if (!in[2] && firstRandom(mode) == wanted && key())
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

static int quit(const void *wanted, const void *element) { _exit(0); }

// No branch leads to the halt: opaque code does.
SCENARIO(haltInCallback) {
  static void *trees[2];
  tsearch(NULL, &trees[0], quit);
  diverge();
  tfind(NULL, &trees[mode], quit);
  if (key())
    reached++; // GOAL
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
  _exit(0);
}

// Exit handlers and constructors.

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

// The C library calls main only after this frame, the bottom one, has returned.
__attribute__((constructor)) static void construct(int argc, char **argv) {
  if (strcmp(argv[argc - 1], "afterConstructor") != 0)
    return;
  unsigned char early;
  coppice_symbolic(&early, sizeof early, "early");
  if (early)
    noise++;
}

SCENARIO(afterConstructor) {
  if (key())
    reached++; // GOAL
}
