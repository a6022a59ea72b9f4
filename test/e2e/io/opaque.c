// Code without bitcode can use the program's streams, and the program can use its streams.
// Only its reading of symbolic bytes is a loss.
// RUN: %clang -DLIBRARY -c %s -o %t.o
// RUN: %coppice run --prune none --quiet --sym-stdin 2 -o %t.writes %s %t.o -- writes
// RUN: %check-run %t.writes complete=true paths.run=2 bugs=0
// RUN: %coppice run --quiet --sym-stdin 2 -o %t.reads %s %t.o -- reads
// RUN: %check-run %t.reads complete=false 'losses.*.reason~reads a symbolic stream' bugs=0

// It cannot reach a symbolic file by name or by descriptor, and each attempt is a loss.
// RUN: %coppice run --quiet --sym-files 1 2 -o %t.name %s %t.o -- name
// RUN: %check-run %t.name complete=false 'losses.*.reason=opaque code uses a symbolic file'
// RUN: %coppice run --quiet --sym-files 1 2 -o %t.descriptor %s %t.o -- descriptor
// RUN: %check-run %t.descriptor complete=false 'losses.*.reason=opaque code uses a symbolic file'
#include <assert.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#ifdef LIBRARY
void greet(FILE *file) { fprintf(file, "hello %d\n", 1); }
FILE *openZeros(void) { return fopen("/dev/zero", "r"); }
int skipByte(void) { return getchar() != EOF; }
int opens(const char *name) { return fopen(name, "r") != NULL; }
int readsByte(int file) { return read(file, &(char){0}, 1) == 1; }
#else
void greet(FILE *file);
FILE *openZeros(void);
int skipByte(void);
int opens(const char *name);
int readsByte(int file);

int main(int argc, char **argv) {
  if (argv[1][0] == 'n')
    return opens("./A");
  if (argv[1][0] == 'd')
    return readsByte(open("A", O_RDONLY));
  if (argv[1][0] == 'r') {
    assert(skipByte());
    assert(getchar() != EOF);
    assert(!skipByte());
    return 0;
  }
  if (getchar() == 'x')
    greet(stdout);
  FILE *zeros = openZeros();
  assert(getc(zeros) == 0 && fclose(zeros) == 0);
  return 0;
}
#endif
