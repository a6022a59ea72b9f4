// A directed run passes by the paths that lead elsewhere, and is not caught by a near side that can
// never be taken. It skips no function that encloses a target.
// DEFINE: %{run} = %coppice run --sym-stdin 40 --prune none --max-paths 6000 --skip auto %s
#include <unistd.h>

static unsigned char in[40];
int seen;

#define ONE(n)                                                                                     \
  if (in[(n) % 32] == (n))                                                                         \
    ++seen;
#define FOUR(n) ONE(n) ONE((n) + 1) ONE((n) + 2) ONE((n) + 3)
#define SIXTEEN(n) FOUR(n) FOUR((n) + 4) FOUR((n) + 8) FOUR((n) + 12)

static void elsewhere(void) {
  SIXTEEN(1) SIXTEEN(17) SIXTEEN(33) SIXTEEN(49);
  // RUN: %{run} --target distance.c:%(line+3) -o %t.inside
  // RUN: %check-run %t.inside 'chopping.skip~^(?!.*else)' targets.0.nearest.line=%(line+1)
  if (seen < 0)
    seen = 0;
}

static int countMarks(void) {
  int marks = 0;
  for (int i = 33; i < 39; ++i)
    if (in[i] == '!')
      ++marks;
  return marks;
}

int main(void) {
  read(0, in, sizeof in);
  // RUN: %{run} --target distance.c:%(line+3) -o %t.outside
  // RUN: %check-run %t.outside stop=paths chopping.skip~elsewhere
  if (seen != 0)
    return 2;
  if (in[32] != 'k') {
    elsewhere();
    return 0;
  }
  // RUN: %{run} --target distance.c:%(line+4) -o %t.marks
  // RUN: %check-run %t.marks stop=goal-reached 'paths.run<=70'
  const int marks = countMarks();
  if ((in[39] > 9 && in[39] * 2 < 5) || marks == 6)
    return 1;
  return 0;
}
