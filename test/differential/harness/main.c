// main.c: runs the scenario that its argument, a digit, numbers.
#include "scenario.h"

int main(int argc, char **argv) {
  if (argc == 2)
    run_scenario(argv[1][0] - '0');
}
