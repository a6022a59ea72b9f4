// A table-driven scanner gets a side for each state, not for each class of character, of which
// five characters would have hundreds of thousands.
// RUN: %exits 1 %coppice run --prune none --sym-input 5 --max-paths 200 -o %t %s
// RUN: %check-run %t complete=true 'bugs.*.kind=abort'
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

enum { CLASSES = 27, NAME = 6, STATES };

static uint8_t classes[256];
static uint8_t next[STATES * CLASSES];

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  for (int letter = 0; letter < 26; letter++)
    classes['a' + letter] = 1 + letter;
  for (int i = 0; i < STATES * CLASSES; i++)
    next[i] = NAME;
  for (int state = 0; state < 5; state++)
    next[state * CLASSES + classes[(uint8_t)"while"[state]]] = state + 1;

  int state = 0;
  for (size_t i = 0; i < size; i++)
    state = next[state * CLASSES + classes[data[i]]];
  if (state == 5)
    abort();
  return 0;
}
