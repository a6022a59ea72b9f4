// An option loop sets four fields of one structure, and the goals depend on
// only two of them.
// stdin: 13
// goals: 1
// witness: 1 5270000000000000000000004b
// plain-paths: 32495646
// max-paths: 640
#include <stdio.h>
#include <unistd.h>

struct options {
  int recurse;
  int preserve;
  unsigned verbose;
  unsigned operands;
};

static void parse(struct options *options, unsigned char letter, int position) {
  switch (letter) {
  case 'R': options->recurse = 1; break;
  case 'p': options->preserve = 1; break;
  case 'v': options->verbose |= 1u << position; break;
  default: options->operands |= 1u << position; break;
  }
}

int main(void) {
  unsigned char in[13] = {0};
  read(0, in, 13);
  struct options options = {0};
  for (int i = 0; i < 12; i++)
    parse(&options, in[i], i);
  if (options.recurse && options.preserve && in[12] == 'K')
    puts("goal 1");
  if (options.recurse + options.preserve > 2)
    puts("goal 2");
  return 0;
}
