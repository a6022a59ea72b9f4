// Every path starts from the same state, whatever the paths before it did. Each of the 256 paths
// first checks the state and then spoils it, here and in a library without bitcode.
// RUN: %clang -shared -fPIC %S/Inputs/library.c -o %t.so
// RUN: %coppice run --prune none --sym-stdin 8 -o %t.out %s %t.so -- %s
// RUN: %check-run %t.out complete=true paths.run=256 bugs=0 unconfirmed=0 paths.diverged=0
#include "Inputs/library.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xmmintrin.h>

static char large[1 << 20];
static _Thread_local int perThread = 5;

int main(int argc, char **argv) {
  int local[4] = {1, 2, 3, 4};
  char *kept = strdup("kept");
  char *freed = strdup("freed");
  const int file = openFile(argv[1]);
  const unsigned rounding = _MM_GET_ROUNDING_MODE();

  unsigned char input[8];
  if (fread(input, sizeof input, 1, stdin) != 1)
    return 0;
  int number = 0;
  for (int i = 0; i < 8; i++)
    if (input[i] > 9)
      number |= 1 << i;

  for (size_t page = 0; page < 256; page++)
    assert(large[page * 4096] == 0);
  assert(perThread == 5 && local[2] == 3 && _MM_GET_ROUNDING_MODE() == rounding);
  assert(strcmp(kept, "kept") == 0 && strcmp(freed, "freed") == 0);
  assert(countCalls() == 1);
  assert(readByte(file, large + 4096 * number + 1) == '/' && readByte(file, large + 2) == '/');
  assert(openFile(argv[1]) == file + 1);
  assert(mapAndBump() == 1);
  unsigned char *fresh = malloc(number + 1);
  assert(fresh[0] == 0xbe);

  large[4096 * number] = 1;
  perThread = local[2] = kept[1] = input[0];
  fresh[0] = 0;
  free(freed);
  _MM_SET_ROUNDING_MODE(_MM_ROUND_UP);
  return 0;
}
