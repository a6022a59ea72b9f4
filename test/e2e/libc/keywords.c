// A comparison with a keyword is one branch, even on a block whose size is symbolic, and an
// unterminated string is still a bug.
// RUN: %exits 1 %coppice run --prune none --sym-input 12 -o %t.out %s
// RUN: %check-run %t.out complete=true 'paths.run<=9' bugs.0.kind=out-of-bounds bugs=1 bugs.0.line=14
#include <stdint.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size < 8)
    return 0;
  const char *text = (const char *)data;
  if (strcmp(text, "seven77") == 0 || memcmp(text, "eight888", 8) == 0)
    return 0;
  return strcmp(text, "a longer keyword") == 0;
}
