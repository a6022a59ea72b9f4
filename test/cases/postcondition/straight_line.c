// Twenty distinct branches, none in a loop, each choose a width that is checked
// later. Only postconditions collapse this.
// stdin: 21
// goals: 1 2
// witness: 1 ff0000000000000000000000000000000000000041
// witness: 2 000000000000000000000000000000000000000042
// plain-paths: 2097152
// max-paths: 360
#include <stdio.h>
#include <unistd.h>

#define CHOOSE_WIDTH(n)                                                                            \
  do {                                                                                             \
    if (in[n] > 100)                                                                               \
      widths[n] = 8;                                                                               \
    else                                                                                           \
      widths[n] = 4;                                                                               \
  } while (0)

static int widths[20];

int main(void) {
  unsigned char in[21] = {0};
  read(0, in, 21);
  CHOOSE_WIDTH(0);
  CHOOSE_WIDTH(1);
  CHOOSE_WIDTH(2);
  CHOOSE_WIDTH(3);
  CHOOSE_WIDTH(4);
  CHOOSE_WIDTH(5);
  CHOOSE_WIDTH(6);
  CHOOSE_WIDTH(7);
  CHOOSE_WIDTH(8);
  CHOOSE_WIDTH(9);
  CHOOSE_WIDTH(10);
  CHOOSE_WIDTH(11);
  CHOOSE_WIDTH(12);
  CHOOSE_WIDTH(13);
  CHOOSE_WIDTH(14);
  CHOOSE_WIDTH(15);
  CHOOSE_WIDTH(16);
  CHOOSE_WIDTH(17);
  CHOOSE_WIDTH(18);
  CHOOSE_WIDTH(19);
  for (int i = 0; i < 20; i++)
    if (widths[i] > 80)
      puts("goal 3");
  if (widths[0] == 8 && in[20] == 'A')
    puts("goal 1");
  if (widths[0] == 4 && in[20] == 'B')
    puts("goal 2");
  return 0;
}
