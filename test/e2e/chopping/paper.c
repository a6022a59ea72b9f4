// The running examples of "Chopped Symbolic Execution" (Trabish et al., ICSE 2018): its figures 2
// to 4. They go by the bare plugin route, and the argument picks one.
// RUN: $(%coppice config --clang) -fpass-plugin="$(%coppice config --plugin)" \
// RUN:   $(%coppice config --cflags) %s $(%coppice config --libs) -o %t
// DEFINE: %{skip} = --prune none --sym-stdin 2 --skip update,setY,copyY,allocate

// The path that reads no field stays single. The slice for `y` leaves out the test of k's parity.
// RUN: COPPICE_OPTIONS="--prune none --sym-stdin 2 -o %t.plain" %t 2
// RUN: %check-run %t.plain complete=true paths.run=8
// RUN: COPPICE_OPTIONS="%{skip} --no-slice -o %t.whole" %t 2
// RUN: %check-run %t.whole stop=exhausted paths.run=5 chopping.recoveries=4
// RUN: COPPICE_OPTIONS="%{skip} -o %t.2" %t 2
// RUN: %check-run %t.2 stop=exhausted paths.run=3 chopping.skipped_calls=3 chopping.recoveries=2 \
// RUN:   complete=false 'losses.*.reason=skipped call to update'
// RUN: %coppice replay %t.2 | sort -u | FileCheck %s --check-prefix=TWO
// TWO: y is clear
// TWO: y is set

// RUN: COPPICE_OPTIONS="%{skip} -o %t.3" %t 3
// RUN: %check-run %t.3 complete=true paths.run=2 chopping.recoveries=4
// RUN: %coppice replay %t.3 | grep 'x is set'

// RUN: COPPICE_OPTIONS="%{skip} -o %t.4" %t 4
// RUN: %check-run %t.4 complete=true bugs=0 paths.diverged=0
// RUN: %coppice replay %t.4 | grep 'one object'
#include <stdio.h>
#include <stdlib.h>

struct point {
  int x, y, z;
};

static struct point *shared;

static void update(struct point *p, int k) {
  if (k % 2)
    p->z++;
  if (k > 0)
    p->x++;
  else
    p->y++;
}

static void setY(struct point *p, int k) {
  if (k == 'y')
    p->y = 1;
}

static void copyY(struct point *p) {
  if (p->y)
    p->x = 1;
}

static void allocate(int k) {
  if (k == 0)
    return;
  shared = malloc(sizeof *shared);
  shared->x = k > 50 ? rand() | 1 : 0;
}

int main(int argc, char **argv) {
  struct point p = {0, 0, 0};
  const signed char j = getchar();
  const signed char k = getchar();
  if (argv[1][0] == '2') {
    update(&p, k);
    if (j > 0) {
      if (p.y)
        puts("y is set");
      else
        puts("y is clear");
    }
  } else if (argv[1][0] == '3') {
    setY(&p, k);
    copyY(&p);
    if (p.x)
      puts("x is set");
  } else {
    allocate(k);
    if (shared && shared->x)
      puts("one object");
  }
  return 0;
}
