// Where an exception or a longjmp can come out.
// RUN: %analyse %s flow | FileCheck %s --match-full-lines
#include <setjmp.h>

static volatile int v;
static jmp_buf place;
static char table[4];

static void mayThrow() {
  if (v)
    throw 1; // CHECK-DAG: [[@LINE]]: stops throws unwinds faults writes {{.*}}
}

static void returns() { v = 0; }

static void catches() {
  try {
    returns();  // CHECK-DAG: [[@LINE]]: writes {}
    mayThrow(); // CHECK-DAG: [[@LINE]]: throws writes {}
  } catch (...) {
  }
  mayThrow(); // CHECK-DAG: [[@LINE]]: throws unwinds writes {}
}

static void leap() { longjmp(place, 1); }

// No range is trusted in a function that can be entered in the middle.
int main() {
  catches();
  if (setjmp(place) == 0) // CHECK-DAG: [[@LINE]]: fork returns-twice faults writes {_ZL5place}
    leap();               // CHECK-DAG: [[@LINE]]: stops jumps repeats writes {}
  for (int i = 0; i < 4; i++)
    table[i] = 1; // CHECK-DAG: [[@LINE]]: faults writes {_ZL5table}
}
