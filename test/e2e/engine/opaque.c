// Symbolic data within reach of code without bitcode is a loss that names the function; concrete
// data is none. The argument picks the case.
// RUN: %clang -shared -fPIC %S/Inputs/library.c -o %t.so
// RUN: %cc %s %t.so -o %t
// DEFINE: %{run} = %coppice run --sym-stdin 2 %t -o

// RUN: %{run} %t.v -- v && %check-run %t.v complete=false 'losses.0.reason=opaque call to twice'
// RUN: %{run} %t.i -- i && %check-run %t.i complete=false 'losses.0.reason~sumThrough'
// RUN: %{run} %t.r -- r && %check-run %t.r 'losses.0.reason~overwriteRemembered' paths.diverged=0
// RUN: %coppice replay %t.r | FileCheck %s --check-prefix=REACHED
// RUN: %{run} %t.c -- c && %check-run %t.c complete=true
// RUN: %coppice replay %t.c | FileCheck %s --check-prefix=REACHED
// RUN: %exits 1 %{run} %t.b -- b && %check-run %t.b complete=true 'bugs.*.kind=out-of-bounds'
// RUN: %{run} %t.s -- s && %check-run %t.s complete=false 'losses.0.reason~reads standard input'
// RUN: %{run} %t.p -- p && %check-run %t.p complete=false 'losses.0.reason~starts a thread or a'
// RUN: %{run} %t.x --prune none -- x && %check-run %t.x complete=true paths.run=2
// RUN: %{run} %t.f -- f && %check-run %t.f complete=false 'losses.0.reason~pullFrom'
// RUN: %{run} %t.g -- g && %check-run %t.g complete=false 'losses.0.reason~inspectText'
// RUN: %{run} %t.e -- e && %check-run %t.e complete=false 'losses.0.reason~inspectText'
// RUN: %{run} %t.l -- l && %check-run %t.l complete=false 'losses.0.reason~inspectList'
// RUN: %{run} %t.m -- m && %check-run %t.m complete=false 'losses.0.reason~sumThrough'
// RUN: %{run} %t.t -- t && %check-run %t.t complete=false 'losses.0.reason~takeCharacter'
// REACHED: reached
#include "Inputs/library.h"

#include <stdio.h>
#include <sys/mman.h>

static unsigned char input[2];

static int inspect(int x) {
  if (input[0] == x)
    puts("reached");
  return 0;
}

static void fill(char *buffer, int size) { fread(buffer, 1, size, stdin); }

static int passOn(int count, ...) {
  va_list list;
  va_start(list, count);
  const int result = inspectList(list);
  va_end(list);
  return result;
}

int main(int argc, char **argv) {
  unsigned char slot = 0;
  unsigned char *pointer = input;
  if (argv[1][0] == 'r')
    remember(&slot);
  if (argv[1][0] == 'e')
    text = input;
  if (argv[1][0] == 'f')
    return pullFrom(fill);
  if (argv[1][0] == 't')
    return getchar() == 1 || takeCharacter() == 2;
  if (fread(input, sizeof input, 1, stdin) != 1)
    return 0;

  switch (argv[1][0]) {
  case 'v': return twice(input[0]) == 8;
  case 'i': return sumThrough(&pointer) == 8;
  case 'r':
    slot = input[0];
    overwriteRemembered();
    if (slot == 7 && input[0] == 99)
      puts("reached");
    return 0;
  case 'g': text = input; return inspectText();
  case 'e': return inspectText();
  case 'l': return passOn(1, input);
  case 'm': {
    unsigned char **arena =
        mmap(NULL, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    *arena = input;
    return sumThrough(arena) == 8;
  }
  case 'c': return callBack(inspect, twice(21));
  case 'b': return makeBlock()[input[0] % 11];
  case 's': return readStandardInput() == 8;
  case 'p': return startProcess() < 0;
  default:
    if (input[0] == 'q')
      leave();
    return 0;
  }
}
