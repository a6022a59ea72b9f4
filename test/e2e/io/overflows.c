// Each call overruns the block, and the twin confirms each.
// RUN: %exits 1 %coppice run --prune all --quiet --cflag -w --sym-stdin 6 -o %t.out %s
// RUN: %check-run %t.out complete=true bugs=29 unconfirmed=0 'bugs.*.kind~^(out-of-bounds,?)+$'
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

char *gets(char *to);

int main(void) {
  char *block = memcpy(malloc(3), "abc", 3), text[16];
  size_t size = 8;
  struct stat status;
  switch (getchar()) {
  case 0: fread(block, 1, 5, stdin); break;
  case 1: fread(block, 8, 1, stdin); break;
  case 2: fread_unlocked(block, 1, 5, stdin); break;
  case 3: fgets(block, 6, stdin); break;
  case 4: fgets_unlocked(block, 6, stdin); break;
  case 5: gets(block); break;
  case 6: getline(&block, &size, stdin); break;
  case 7: pread(STDIN_FILENO, block, 5, 0); break;
  case 8: scanf("%s", block); break;
  case 9: scanf("%[^,]", block); break;
  case 10: scanf("%5c", block); break;
  case 11: scanf("%d", block); break;
  case 12: sscanf(block, "%s", text); break;
  case 13: fwrite(block, 1, 5, stdout); break;
  case 14: fwrite_unlocked(block, 1, 5, stdout); break;
  case 15: fputs(block, stdout); break;
  case 16: fputs_unlocked(block, stdout); break;
  case 17: write(STDOUT_FILENO, block, 5); break;
  case 18: perror(block); break;
  case 19: printf(block); break;
  case 20: printf("%g %Lg %*d %.*s", 1.0, 1.0L, 2, 1, 5, block); break;
  case 21: dprintf(STDOUT_FILENO, "%s", block); break;
  case 22: snprintf(text, sizeof text, "%.4s", block); break;
  case 23: snprintf(block, size, "%d", 12345); break;
  case 24: open(block, O_RDONLY); break;
  case 25: fopen(block, "r"); break;
  case 26: stat(block, &status); break;
  case 27: access(block, R_OK); break;
  case 28: printf("%zu bytes of the block: %-*.*s\n", size, 2, 4, block); break;
  default: printf("%.*s %.3s %.*s", 3, block, block, 0, block + 3); // These stay inside.
  }
  return 0;
}
