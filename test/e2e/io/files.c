// Symbolic files keep their labels through every way of reading them, and replay the same.
// RUN: %clang %s -o %t.plain
// DEFINE: %{run} = %coppice run --prune none --quiet --keep all --sym-files 2 4 %s

// RUN: %{run} -o %t.access --sym-stdin 1 -- access @@
// RUN: %check-run %t.access complete=true
// RUN: %replay %t.access %t.plain | FileCheck %s --check-prefix=ACCESS
// RUN: %coppice replay %t.access | grep copied
// ACCESS-NOT: wrong
// ACCESS-DAG: copied
// ACCESS-DAG: mapped
// ACCESS-DAG: pushed back
// ACCESS-DAG: reopened
// ACCESS-DAG: sought
// ACCESS-NOT: wrong

// A name of two symbolic bytes leads to each file and each error, with no loss.
// RUN: %{run} -o %t.name --sym-arg 2 -- name
// RUN: %check-run %t.name complete=true 'paths.run<=20'
// RUN: %replay %t.name %t.plain | FileCheck %s --check-prefix=NAME
// NAME: Is a directory
// NAME-NEXT: No such file or directory
// NAME-NEXT: Not a directory
// NAME-NEXT: found in A
// NAME-NEXT: found in B

// RUN: %{run} -o %t.outside --sym-arg 4 -- name
// RUN: %check-run %t.outside 'losses.*.reason~symbolic file name was pinned' paths.diverged=0

// Real files work, but cannot hold symbolic bytes.
// RUN: %{run} -o %t.real --sym-stdin 1 -- real
// RUN: %check-run %t.real 'losses.*.reason=opaque call to write' paths.diverged=0 bugs=0

// RUN: %exits 1 %{run} -o %t.overflow --sym-stdin 1 -- overflow
// RUN: %check-run %t.overflow 'bugs.*.kind=out-of-bounds' unconfirmed=0
#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static void accessFile(const char *name) {
  int file = open(name, O_RDONLY);
  struct stat status;
  if (fstat(file, &status) != 0 || status.st_size != 4 || !S_ISREG(status.st_mode))
    puts("wrong status");
  assert(stat("/dev/stdin", &status) == 0 && status.st_size == 1);

  char byte;
  int offset = getchar();
  if (lseek(file, offset, SEEK_SET) == offset && read(file, &byte, 1) == 1 && offset == 2 &&
      byte == 's')
    puts("sought");

  char *bytes = mmap(NULL, 4, PROT_READ, MAP_PRIVATE, file, 0);
  if (bytes[3] == 'm')
    puts("mapped");
  munmap(bytes, 4);

  FILE *stream = freopen("./B", "r", stdin);
  ungetc(getc(stream) + 1, stream);
  if (getc(stream) == 'q')
    puts("pushed back");

  FILE *copy = tmpfile();
  for (int c; (c = getc(stream)) != EOF;)
    putc(c, copy);
  rewind(copy);
  if (getc(copy) == 'c')
    puts("copied");

  char path[4096];
  stream = fopen(strcat(getcwd(path, sizeof path), "/B"), "r");
  if (fseek(stream, -1, SEEK_END) == 0 && getc(stream) == 'r')
    puts("reopened");
  if (getc(stream) != EOF || !feof(stream))
    puts("wrong end");
}

static void openName(const char *name) {
  char byte;
  int file = open(name, O_RDONLY);
  if (file < 0 || read(file, &byte, 1) < 0)
    puts(strerror(errno));
  else if (byte == '!')
    printf("found in %s\n", name);
}

static void useRealFile(void) {
  int input = getchar(), number = 0;
  FILE *file = fopen("real", "w+");
  fputs("42 ", file);
  rewind(file);
  assert(fscanf(file, "%d", &number) == 1 && number == 42);
  fseek(file, 0, SEEK_END);
  if (input > 'a')
    putc(input, file);
  fclose(file);
}

static void overflow(void) {
  char buffer[3];
  read(open("A", O_RDONLY), buffer, getchar());
}

int main(int argc, char **argv) {
  if (strcmp(argv[1], "access") == 0)
    accessFile(argv[2]);
  else if (strcmp(argv[1], "name") == 0)
    openName(argv[2]);
  else if (strcmp(argv[1], "real") == 0)
    useRealFile();
  else
    overflow();
  return 0;
}
