// Figures 1 and 3 of "Eliminating Path Redundancy via Postconditioned Symbolic Execution" (Yi et
// al., IEEE TSE 2018). The argument picks one.
// DEFINE: %{prune} = %coppice run --prune postcondition --search dfs --no-back-off %s

// RUN: %coppice run --prune none -o %t.plain %s -- 1
// RUN: %check-run %t.plain complete=true paths.run=8 paths.pruned=0
// RUN: %{prune} --keep all --explain-pruning -o %t.1 -- 1 2>&1 | FileCheck %s
// RUN: %check-run %t.1 complete=true paths.run=4 paths.pruned=2 tests=4
// RUN: %coppice replay %t.1 | sort -u | FileCheck %s --check-prefix=RESULTS
// RESULTS: result 0
// RESULTS: result 1

// As in the paper's Table 2: two paths reach the assertion, two more are cut there, and the last
// two are cut at the test of y.
// RUN: %exits 1 %coppice run --prune none -o %t.whole %s -- 3
// RUN: %check-run %t.whole complete=true paths.run=18 'bugs.*.kind=assertion'
// RUN: %exits 1 %{prune} -o %t.3 -- 3
// RUN: %check-run %t.3 complete=true paths.run=6 paths.pruned=4 'bugs.*.kind=assertion'
#include <coppice/coppice.h>

#include <assert.h>
#include <stdio.h>

static int input(const char *name) {
  int value;
  coppice_symbolic(&value, sizeof value, name);
  return value;
}

static int figure1(void) {
  int a = input("a"), b = input("b"), c = input("c"), res;
  if (a <= 0)
    a = a + 10;
  else
    a = a - 10;
  // CHECK: path 3: cut at {{.*}}postcondition-paper.c:[[#@LINE + 10]] in figure1
  // CHECK-NEXT: when:
  // CHECK-NEXT: the rest is covered by: tests/test000001.ktest, tests/test000002.ktest
  // CHECK: path 4: cut at {{.*}}postcondition-paper.c:[[#@LINE + 3]] in figure1
  // CHECK-NEXT: when:
  // CHECK-NEXT: the rest is covered by: tests/test000001.ktest, tests/test000002.ktest
  if (a <= b)
    res = a - b;
  else
    res = a + b;
  if (res > c)
    res = 1;
  else
    res = 0;
  return res;
}

static int figure3(void) {
  int x = input("x"), y = input("y"), a = input("a"), c = input("c"), e = input("e");
  int b = 0, d = 0;
  if (x > 0) {
    a++;
    if (a > 0)
      b++;
    else
      b--;
  } else {
    a--;
  }
  if (y > 0) {
    c++, e++;
    if (c > 0)
      d++;
    else
      d--;
  } else {
    e--;
  }
  assert(e > 0);
  return a + b + d;
}

int main(int argc, char **argv) {
  if (argv[argc - 1][0] == '3')
    figure3();
  else if (figure1())
    puts("result 1");
  else
    puts("result 0");
  return 0;
}
