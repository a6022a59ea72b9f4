// The kernel's state, which the models' system calls read and change.
// RUN: %cc %s -o %t && %scenarios %s %t
#include "Inputs/scenario.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static int file;
static char *mapped;

/// Runs before any input is taken. glibc passes a constructor the arguments of main.
__attribute__((constructor)) static void makeFile(int argc, char **argv) {
  file = open("file", O_RDWR | O_CREAT, 0600);
  write(file, "ab", 2);
  lseek(file, 0, SEEK_SET);
  if (argc > 1 && strcmp(argv[1], "sharedMapping") == 0)
    mapped = mmap(NULL, 1, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
}

static char nextByte(void) {
  char byte = 0;
  read(file, &byte, 1);
  return byte;
}

/// 1 on the last of four paths, and 0 on the others.
static long lastOfFour(void) {
  long count = 0;
  if (in[0])
    count++;
  if (in[2])
    count++;
  return count / 2;
}

SCENARIO(earlierCall) {
  lseek(file, lastOfFour(), SEEK_SET);
  meet();
  if (nextByte() == 'b' && key())
    reached++; // GOAL
}

SCENARIO(callNotMade) {
  diverge();
  if (mode)
    lseek(file, 1, SEEK_SET);
  if (nextByte() == 'b' && key())
    reached++; // GOAL
}

SCENARIO(fileName) {
  char name[] = "fild";
  name[3] += (char)lastOfFour();
  meet();
  if (access(name, F_OK) == 0 && key())
    reached++; // GOAL
}

SCENARIO(nameOfEarlierCall) {
  char name[] = "fild";
  name[3] += (char)lastOfFour();
  open(name, O_RDONLY);
  meet();
  if (lseek(file + 1, 0, SEEK_SET) == 0 && key())
    reached++; // GOAL
}

SCENARIO(opaqueCallBefore) {
  char name[] = "a";
  name[0] += (char)lastOfFour();
  mkdir(name, 0700);
  access("/", F_OK);
  meet();
  if (access("b", F_OK) == 0 && key())
    reached++; // GOAL
}

SCENARIO(sharedMapping) {
  *mapped = (char)('a' + lastOfFour());
  meet();
  if (nextByte() == 'b' && key())
    reached++; // GOAL
}
