/* Checks a line of text. Each byte goes one of three ways, so there are 3^20 paths. */
#include <stdio.h>

enum { kLength = 20 };

int main(void) {
  unsigned char line[kLength];
  if (fread(line, 1, kLength, stdin) != kLength)
    return 0;
  int spaces = 0;
  for (int i = 0; i < kLength; i++) {
    if (line[i] == ' ')
      spaces++;
    else if (line[i] > 127)
      puts("not ASCII");
  }
  if (spaces == 13)
    puts("unlucky");
  if (spaces > kLength)
    puts("impossible");
  return 0;
}
