// DEFINE: %{run} = %coppice run --prune none --quiet --keep all --sym-stdin 16 %s
// RUN: %clang %s -o %t.plain

// Printing symbolic data takes one path and no query.
// RUN: %{run} -o %t.quiet -- quiet
// RUN: %check-run %t.quiet complete=true paths.run=1 solver.z3_queries=0

// Its count is exact for a program that uses it.
// RUN: %{run} -o %t.count -- count
// RUN: %check-run %t.count complete=true paths.run=2
// RUN: %replay %t.count %t.plain | FileCheck %s --check-prefix=COUNT
// COUNT: {{^-[0-9]{4}$}}
// COUNT: five wide

// Stored text keeps its labels, with a path for each shape only.
// RUN: %{run} -o %t.store -- store
// RUN: %check-run %t.store complete=true 'paths.run<=8'
// RUN: %replay %t.store %t.plain | FileCheck %s --check-prefix=STORE
// STORE: matched

// Arguments are checked.
// RUN: %exits 1 %{run} -o %t.unterminated -- unterminated
// RUN: %check-run %t.unterminated 'bugs.*.kind=out-of-bounds' unconfirmed=0
// RUN: %exits 1 %{run} -o %t.overflow -- overflow
// RUN: %check-run %t.overflow 'bugs.*.kind=out-of-bounds' unconfirmed=0
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static struct {
  int number;
  float real;
  unsigned char small;
  char text[7];
} in;

static void printQuietly(void) {
  in.text[sizeof in.text - 1] = '\0';
  if (printf("%d %*x %g %c %.*s\n", in.number, in.small, in.number, in.real, in.small, in.small,
             in.text) < 0)
    return;
  if (puts(in.text) == EOF || fputs(in.text, stderr) == EOF || putchar(in.small) == EOF)
    return;
  size_t size = in.small & 3;
  if (fwrite(in.text, 1, size, stdout) != size || write(STDERR_FILENO, in.text, size) < 0)
    return;
  perror(in.text);
  fclose(stdout);
}

int main(int argc, char **argv) {
  char text[16], few[4];
  fread(&in, sizeof in, 1, stdin);
  if (strcmp(argv[1], "quiet") == 0) {
    printQuietly();
  } else if (strcmp(argv[1], "count") == 0) {
    if ((printf("%d\n", in.number) == 6) & (in.number < 0))
      puts("five wide");
  } else if (strcmp(argv[1], "store") == 0) {
    snprintf(text, sizeof text, "%08x:%u", in.number, in.small);
    if (strcmp(text, "00c0ffee:207") == 0)
      puts("matched");
  } else if (strcmp(argv[1], "unterminated") == 0) {
    memcpy(few, in.text, sizeof few);
    printf("%s\n", few);
  } else {
    sprintf(few, "%d", in.number);
  }
  return 0;
}
