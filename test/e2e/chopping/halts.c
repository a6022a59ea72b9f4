// A skipped call may halt the program on the very input that gets past it in the tree. What is
// reported is still what the input does, and the search finds an input that does get past.
// DEFINE: %{run} = %coppice run --sym-stdin 2 --path-timeout 1 --skip crash,spin,scribble,prepare %s -o

// RUN: %exits 1 %{run} %t.c --prune none -- c
// RUN: %check-run %t.c stop=exhausted paths.diverged=0 unconfirmed=0 bugs=2 \
// RUN:   'bugs.0.kind=null-dereference' 'bugs.1.kind=abort'

// Its slice for `result` does not explain the fault, so the whole call joins the tree.
// RUN: %exits 1 %{run} %t.w --prune none -- w
// RUN: %check-run %t.w stop=exhausted paths.diverged=0 unconfirmed=0 bugs=2 \
// RUN:   'bugs.0.kind=out-of-bounds' 'bugs.1.kind=abort'

// RUN: %exits 1 %{run} %t.s --stop-at-bug -- s
// RUN: %check-run %t.s paths.diverged=0 'bugs.*.kind=abort'

// The caller never ends, so no path settles in the usual way.
// RUN: %exits 1 %{run} %t.h --check timeout -- h
// RUN: %check-run %t.h 'bugs.*.kind=null-dereference,timeout'

// A call that outlasts the first try's fuel is run again with more.
// RUN: %exits 1 %{run} %t.p --path-timeout 20 -- p
// RUN: %check-run %t.p complete=true 'bugs.*.kind=abort'
#include <stdio.h>
#include <stdlib.h>

static volatile int sink;
static char cells[4];
static int result;

static void crash(int a) {
  int *volatile nowhere = NULL;
  if (a != 42)
    sink = *nowhere;
}

static void spin(int a) {
  if (a != 42)
    for (;;)
      sink = 0;
}

static void prepare(void) {
  for (int i = 0; i < 10000000; i++)
    sink = i;
}

static void scribble(int a, int b) {
  volatile int past = sizeof cells;
  if (a != 42)
    cells[past] = 1;
  if (b == 7)
    result = 1;
}

int main(int argc, char **argv) {
  const int a = getchar();
  const int b = getchar();
  if (argv[1][0] == 'w') {
    scribble(a, b);
    if (result)
      abort();
    return 0;
  }
  if (argv[1][0] == 'p')
    prepare();
  else
    argv[1][0] == 's' ? spin(a) : crash(a);
  while (argv[1][0] == 'h')
    sink = 0;
  if (b == 7)
    abort();
  return 0;
}
