// The checking mode finds each access of a program full of awkward pointers within the prediction.
// RUN: %coppice run --prune none --quiet --check-analyses --sym-stdin 1 -o %t.out %s
// RUN: %check-run %t.out complete=true bugs=0 'paths.run>=2'
#define _GNU_SOURCE
#include <assert.h>
#include <link.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Item {
  int *value;
  char name[12];
  struct Link {
    struct Link *next;
  } link;
  long spare[3];
};

static int a, b, c;
static _Thread_local int *perThread;
static jmp_buf place;

static void *checked(size_t size) {
  void *block = malloc(size);
  if (!block)
    exit(1);
  return block;
}

static void grow(struct Item **items, size_t count) {
  *items = realloc(*items, count * sizeof **items);
}

static void *(*volatile allocator)(size_t) = checked;

static void swapBytes(void *x, void *y, size_t size) {
  for (char *p = x, *q = y, kept; size-- != 0; p++, q++)
    kept = *p, *p = *q, *q = kept;
}

static void bump(int count, ...) {
  va_list arguments;
  va_start(arguments, count);
  ++*va_arg(arguments, struct Item).value;
  while (count-- > 0)
    ++*va_arg(arguments, int *);
  va_end(arguments);
}

static void byValue(struct Item item) { *item.value += item.name[1]; }

static int byTarget(const void *x, const void *y) {
  return *((const struct Item *)x)->value - *((const struct Item *)y)->value;
}

static int fromLoader(struct dl_phdr_info *library, size_t size, void *result) {
  **(int **)result += library->dlpi_phnum != 0;
  return 1;
}

static void useItems(int *chosen) {
  struct Item *items = NULL;
  grow(&items, 1);
  items[0] = (struct Item){.value = chosen, .name = "first"};
  grow(&items, 2);
  items[1] = (struct Item){.value = &c, .name = "second"};
  items[1].link.next = &items[0].link;
  ++*((struct Item *)((char *)items[1].link.next - offsetof(struct Item, link)))->value;
  ++*((struct Item *)(items[1].name - offsetof(struct Item, name)))->value;
  qsort(items, 2, sizeof *items, byTarget);
  memmove(items, items + 1, sizeof *items);
  byValue(items[0]);
  bump(7, items[1], &a, &b, &c, &a, &b, &c, chosen);
  free(items);
}

static void useIntegers(int *chosen) {
  int *other = allocator(sizeof *other), *block = other;
  volatile uintptr_t both = (uintptr_t)chosen ^ (uintptr_t)other;
  *(int *)(both ^ (uintptr_t)chosen) = 1;
  volatile uint32_t low = (uintptr_t)other, high = (uintptr_t)other >> 32;
  *(int *)((uintptr_t)high << 32 | low) = 2;
  swapBytes(&chosen, &other, sizeof chosen);
  *other = *chosen;
  free(block);
}

int main(void) {
  int *chosen = &a;
  perThread = &c;
  dl_iterate_phdr(fromLoader, &perThread);
  if (getchar() == 'b')
    chosen = &b;
  useItems(chosen);
  useIntegers(chosen);

  char text[8], *copy = strdup("12 ab");
  int count;
  snprintf(text, sizeof text, "%s%n", strchr(copy, ' '), &count);
  sscanf(copy, "%d", chosen);
  assert(count == 3 && *chosen == 12);
  free(copy);
  if (!setjmp(place))
    longjmp(place, 1);
  return *perThread == 0;
}
