// scenario.h: a program of many scenarios, of which its argument picks one. See scenarios.py.
//
// The search is depth-first from an input of zeros. So the first paths of a scenario are decoys,
// which miss its goal, and a pruner that learns too much from them never runs the path that hits.
#pragma once

#include <coppice/coppice.h>

#include <string.h>

static unsigned char in[6];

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

/// A path that is cut has still run to its end, so a goal has to lie past one more branch.
static inline int key(void) { return in[3] == 'K'; }

static struct {
  const char *name;
  void (*run)(void);
} scenarios[64];
static int scenarioCount;

#define SCENARIO(function)                                                                         \
  static void function(void);                                                                      \
  __attribute__((constructor)) static void function##Entry(void) {                                 \
    scenarios[scenarioCount].name = #function;                                                     \
    scenarios[scenarioCount++].run = function;                                                     \
  }                                                                                                \
  static void function(void)

int main(int argc, char **argv) {
  int index = 0;
  while (strcmp(scenarios[index].name, argv[argc - 1]) != 0)
    index++;
  coppice_symbolic(in, sizeof in, "in");
  scenarios[index].run();
  return 0;
}
