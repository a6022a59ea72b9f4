// The examples of "Redundant State Detection for Dynamic Symbolic Execution" (Bugrara and Engler,
// USENIX ATC 2013). The argument picks one.
// RUN: %cc %s -o %t
// DEFINE: %{plain} = %coppice run --quiet --prune none %t
// DEFINE: %{prune} = %coppice run --prune relevance --goal coverage --search dfs --no-back-off %t
#include <coppice/coppice.h>

#include <stdio.h>
#include <stdlib.h>

static int input(const char *name) {
  unsigned char value;
  coppice_symbolic(&value, sizeof value, name);
  return value;
}

// Section 2. The loop makes the paper's initial states, one for each w from 0 to 3. Once the test
// of m has gone both ways, no state needs to pass it again.
// RUN: %{plain} -o %t.2.plain -- 2
// RUN: %check-run %t.2.plain complete=true paths.run=8 coverage.branches.covered=9
// RUN: %{prune} --explain-pruning -o %t.2 -- 2 2>&1 | FileCheck %s --check-prefix=OVERVIEW
// RUN: %check-run %t.2 complete=true paths.run=5 paths.pruned=3 coverage.branches.covered=9
static void overview(void) {
  int limit = input("w"), m = input("m"), w = 0;
  while (w < 3 && w < limit)
    w++;
  if (w)
    puts("X");
  else
    puts("Y");
  // OVERVIEW: path 3: cut at {{.*}}relevance-paper.c:[[#@LINE + 2]] in overview
  // OVERVIEW-NEXT: no way leads from there to anything that is still wanted
  if (m)
    exit(0);
  else
    exit(1);
}

// Sections 3.1 to 3.2.3: chown, with its halt. The first path takes that, and only the rule of
// 3.2.3 ties the user's name to the lines that are left.
// RUN: %{plain} -o %t.3.plain -- 3
// RUN: %check-run %t.3.plain complete=true paths.run=164 coverage.branches.covered=20
// RUN: %{prune} --explain-pruning -o %t.3 -- 3 > %t.summary 2> %t.cuts
// RUN: %check-run %t.3 complete=true 'paths.run<=14' coverage.branches.covered=20 \
// RUN:   'pruning.sides_dropped>=10' unreachable.branches=10
// RUN: FileCheck %s --check-prefix=CUTS < %t.cuts
// RUN: FileCheck %s --check-prefix=SUMMARY < %t.summary
// RUN: %coppice replay %t.3 | sort -u | FileCheck %s --check-prefix=OUTPUT
// OUTPUT: invalid user
// OUTPUT-NEXT: root is preserved
static void changeOwner(void) {
  int option1 = input("option1"), option2 = input("option2"), user = input("user");
  int group = input("group"), reference = input("reference"), file = input("file");
  int recurse = 0, preserveRoot = 0, names = 0;
  if (option1 == 'R')
    recurse = 1;
  if (option2 == 'P')
    preserveRoot = 1;
  if (user == 0) {
    puts("invalid user");
    exit(1);
  }
  for (int bit = 1; bit < 16; bit *= 2)
    if (group & bit)
      names++;
  // CUTS: other sides dropped at {{.*}}relevance-paper.c:[[#@LINE + 7]] in changeOwner
  // CUTS-NEXT: when:
  // CUTS-NEXT: the rest is covered by: tests/test
  // CUTS: cut at {{.*}}relevance-paper.c:[[#@LINE + 4]] in changeOwner
  // CUTS-NEXT: when:
  // CUTS-NEXT: the rest is covered by: tests/test
  // CUTS: when: {{.*}}file may be nothing that it could not be before
  if (reference)
    names++;
  if (recurse && preserveRoot && file == '/')
    puts("root is preserved");
  // SUMMARY: The search is complete: no other line or branch can be reached
  // SUMMARY: Unreachable at these input sizes are
  // SUMMARY-NEXT: relevance-paper.c: {{.*}}, [[#@LINE + 3]],
  // SUMMARY-NEXT: relevance-paper.c:[[#@LINE + 1]] in changeOwner: true, to line [[#@LINE + 2]]
  if (recurse > 1)
    puts("never");
}

int main(int argc, char **argv) {
  if (argv[argc - 1][0] == '2')
    overview();
  else
    changeOwner();
  return 0;
}
