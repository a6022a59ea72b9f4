// main.h: makes the input, and runs the scenario that the last argument names.
// No branch here follows the input, so a run that covers this file alone wants only bugs.
#pragma once

#include <coppice/coppice.h>

#include <string.h>

static unsigned char in[6];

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

// NOLINTNEXTLINE(misc-definitions-in-headers): each program is a single source file.
int main(int argc, char **argv) {
  int index = 0;
  while (strcmp(scenarios[index].name, argv[argc - 1]) != 0)
    index++;
  coppice_symbolic(in, sizeof in, "in");
  scenarios[index].run();
  return 0;
}
