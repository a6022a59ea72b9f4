// What each line may write, and whether it may fault.
// RUN: %analyse %s flow | FileCheck %s --match-full-lines
#include "coppice/abi/Primitives.h"

#include <string.h>

static struct Options {
  int recurse, verbose;
} options;
static char table[16], filled[16];
static const char kDigits[] = "0123456789";
static volatile int v;

static void fields(struct Options *given) {
  options.recurse = 1; // CHECK-DAG: [[@LINE]]: writes {options}
  given->verbose = 1;  // CHECK-DAG: [[@LINE]]: faults writes {options+4}
}

static void indices(int i, unsigned size) {
  table[i & 15] = 1; // CHECK-DAG: [[@LINE]]: writes {table}
  table[i & 16] = 1; // CHECK-DAG: [[@LINE]]: faults writes {table}
  if (i < 16)
    table[i] = 1; // CHECK-DAG: [[@LINE]]: faults writes {table}
  if (i >= 0 && i < 16)
    table[i] = 1;                   // CHECK-DAG: [[@LINE]]: writes {table}
  v = kDigits[size % 10];           // CHECK-DAG: [[@LINE]]: writes {v}
  ((char *)kDigits)[0] = 0;         // CHECK-DAG: [[@LINE]]: faults writes {}
  memset(filled + 1, 0, size % 16); // CHECK-DAG: [[@LINE]]: writes {filled, {{.*}}
  memset(filled + 2, 0, size % 16); // CHECK-DAG: [[@LINE]]: faults writes {filled, {{.*}}
  v = 100 / i;                      // CHECK-DAG: [[@LINE]]: faults writes {v}
}

static void loops(void) {
  for (int i = 0; i < 8; i++) { // CHECK-DAG: [[@LINE]]: fork repeats writes {}
    table[2 * i + 1] = 1;       // CHECK-DAG: [[@LINE]]: writes {table}
    table[2 * i + 2] = 1;       // CHECK-DAG: [[@LINE]]: faults writes {table}
  }
  for (int i = 0; v; i++)
    table[i] = 1; // CHECK-DAG: [[@LINE]]: faults writes {table}
}

static void scopes(void) {
  char *kept;
  {
    char local[4]; // CHECK-DAG: [[@LINE]]: writes {scopes:local.life}
    kept = local;
    kept[3] = 1; // CHECK-DAG: [[@LINE]]: writes {scopes:local}
  } // CHECK-DAG: [[@LINE]]: writes {scopes:local.life}
  kept[3] = 2; // CHECK-DAG: [[@LINE]]: faults writes {scopes:local}
}

static void blocks(void) {
  void *block = __coppice_allocate(4, 4, 0); // CHECK-DAG: [[@LINE]]: allocates writes {}
  __coppice_free(block); // CHECK-DAG: [[@LINE]]: faults writes {blocks:heap[[@LINE-1]].life}
  __coppice_input(table, 16, "table"); // CHECK-DAG: [[@LINE]]: faults writes {<inputs>, table}
  __coppice_check_leaks();             // CHECK-DAG: [[@LINE]]: checks-leaks writes {}
}

static void descend(void) {
  if (v)
    descend(); // CHECK-DAG: [[@LINE]]: faults repeats writes {}
}

// Nothing declares that it does not return.
static void quit(void) { __coppice_exit(0); }

static void calls(void (*hook)(void)) {
  hook(); // CHECK-DAG: [[@LINE]]: fork faults writes {}
  quit(); // CHECK-DAG: [[@LINE]]: stops writes {}
}

int main(void) {
  fields(&options);
  indices(v, v);
  loops();
  scopes();
  blocks();
  calls(descend);
}
