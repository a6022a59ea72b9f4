// Printing, reading and allocating in a skipped function bring none of its branches back, though
// the caller does the like. Output to a file does.
// RUN: %exits 1 %coppice run --prune none --quiet --skip chatter,tidy,lex --max-paths 200 \
// RUN:   --sym-stdin 48 -o %t.out %s
// RUN: %check-run %t.out 'paths.run<=20' 'bugs.*.kind=abort'
// RUN: %coppice run --prune none --quiet --skip chatter,tidy,lex -DTO_FILE --max-paths 200 \
// RUN:   --sym-stdin 48 -o %t.file %s
// RUN: %check-run %t.file 'paths.run=200'
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static unsigned char in[24];
static char name[8] = "name", *kept;
static int flag;

static void chatter(FILE *log) {
  for (int i = 0; i < 20; i++)
    if (in[i] == 'a')
      printf("%d %s\n", i, name);
    else if (in[i] == 'b')
      fputs(name, log);
  if (in[20] == 'f')
    flag = 1;
}

static void tidy(void) {
  for (int i = 0; i < 20; i++)
    if (in[i] == 'c')
      free(malloc(i));
  if (in[21] == 'k')
    kept = malloc(3);
}

static void lex(void) {
  for (int i = 0; i < 10; i++)
    if (getchar() == '\\')
      getchar();
}

int main(void) {
  read(0, in, sizeof in);
#ifdef TO_FILE
  FILE *log = fopen("log", "w");
#else
  FILE *log = stderr;
#endif
  chatter(log);
  tidy();
  lex();
  fprintf(log, "%s\n", name);
  puts(name);
  free(malloc(2));
#ifndef TO_FILE
  if (flag && kept)
    abort();
#endif
  return 0;
}
