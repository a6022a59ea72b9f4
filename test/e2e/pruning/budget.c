// Facts that outgrow their share of --max-memory are dropped. The result stays the same.
// RUN: %cc %s -o %t
// DEFINE: %{run} = %coppice run --quiet --prune postcondition --search dfs --no-back-off %t
// DEFINE: %{same} = complete=true coverage.branches.covered=12 'bugs.*.kind=abort' 'paths.run<3000'

// RUN: %exits 1 %{run} -o %t.roomy
// RUN: %check-run %t.roomy %{same} pruning.evictions=0
// RUN: %exits 1 %{run} --max-memory 40 -o %t.tight
// RUN: %check-run %t.tight %{same} 'pruning.evictions>0'
#include <coppice/coppice.h>

#include <stdlib.h>

enum { kLevels = 30, kChains = 30 };
static unsigned char in[kLevels + 2];
static int noise;

// Each depth of the two recursions is a checkpoint of its own, with its own facts.
static void descend(int level) {
  if (in[level])
    noise++;
  if (level < kLevels)
    descend(level + 1);
}

static void choose(int chain) {
  if (chain < kChains && in[0] != chain) {
    choose(chain + 1);
    return;
  }
  descend(1);
  if (chain == kChains && in[kLevels + 1] == 'K')
    abort();
}

int main(void) {
  coppice_symbolic(in, sizeof in, "in");
  choose(0);
  return 0;
}
