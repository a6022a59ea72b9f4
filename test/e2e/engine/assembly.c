// Inline assembly that computes on registers is lifted: it gives the processor's results, and they
// stay symbolic.
// RUN: %clang %s -o %t.plain
// RUN: %coppice run --prune none --quiet --keep all --sym-stdin 8 -o %t.out %s
// RUN: %check-run %t.out complete=true bugs=0
// RUN: %replay %t.out %t.plain | sort > %t.native
// RUN: %coppice replay %t.out 2>/dev/null | sort -u | diff - %t.native
// RUN: FileCheck %s < %t.native
// CHECK-DAG: carried
// CHECK-DAG: scanned
// CHECK-DAG: swapped
#include <stdint.h>
#include <stdio.h>

static void printAll(uint64_t a, uint64_t b) {
  uint64_t high, low;
  uint32_t small = (uint32_t)a;
  __asm__("addq %5,%q1\n\tadcq %3,%q0"
          : "=r"(high), "=&r"(low)
          : "0"(a), "rme"(b), "%1"(b), "rme"(a));
  printf("%lx %lx", high, low);
  __asm__("subq %5,%q1; sbbq %3,%q0" : "=r"(high), "=&r"(low) : "0"(a), "rme"(b), "1"(b), "rme"(a));
  printf(" %lx %lx", high, low);
  __asm__("mulq\t%3" : "=a"(low), "=d"(high) : "%0"(a), "rm"(b));
  printf(" %lx %lx", high, low);
  __asm__("divq %4" : "=a"(high), "=d"(low) : "0"(a), "1"(b >> 1), "rm"(b | 1));
  printf(" %lx %lx", high, low);
  __asm__("bsr %1,%0" : "=r"(high) : "rm"(a | 1));
  __asm__("rep;bsf %1,%q0" : "=r"(low) : "rm"(b | 1UL << 40));
  printf(" %lx %lx", high, low);
  __asm__("roll $5,%0; xorl %k1,%0; rorl %2,%0; notl %0" : "+r"(small) : "r"(b), "I"(9));
  __asm__("popcnt %1,%0; orq $-256,%0" : "=r"(low) : "r"(a));
  printf(" %x %lx\n", small, low);
}

int main(void) {
  uint64_t in = 0, high = 0, low, place;
  fread(&in, sizeof in, 1, stdin);
  for (uint64_t i = 0, a = 0, b = ~0UL; i < 20; i++, a = b * 0x9e3779b97f4a7c15 + i, b ^= a >> i)
    printAll(a, b);

  low = in;
  __asm__("bswap %0" : "+r"(low));
  if (low == 0x0123456789abcdef)
    return puts("swapped") < 0;
  __asm__("bsf %1,%0" : "=r"(place) : "rm"(in | 1UL << 63));
  if (place == 37)
    return puts("scanned") < 0;
  low = in;
  __asm__("addq $16,%1; adcq $0,%0" : "+r"(high), "+r"(low));
  if (high == 1)
    puts("carried");
  return 0;
}
