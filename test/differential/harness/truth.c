// truth.c: runs the scenario that its argument numbers on all 65,536 inputs.
// It writes the number of each input's Outcome to stdout, and then the distinct Outcomes.
#include "truth.h"

#include <stdint.h>

enum { kLines = 512, kInputs = 1 << 16, kHeapBytes = 1 << 16 };

// truth.py reads this layout.
struct Outcome {
  uint64_t path; // A hash of the marks in their order.
  uint16_t faultLine;
  uint16_t discarded;
  uint8_t marks[kLines * 3 / 8 + 4];
};

struct Block {
  size_t size;
  size_t freed;
};

extern char __start_scenario_data[], __stop_scenario_data[];
extern char __start_scenario_zeros[], __stop_scenario_zeros[];

// The linker makes those bounds only for a section that exists.
__attribute__((used, section("scenario_data"))) static char someData = 1;

static struct Outcome outcome;
static jmp_buf ended;
static void (*exitHandler)(void);
static unsigned char input[2];
static int position, pushedBack;
static struct Block heap[kHeapBytes / sizeof(struct Block)];
static size_t heapUsed;

static void mark(int index) {
  assert(index < kLines * 3);
  outcome.marks[index / 8] |= 1 << index % 8;
  outcome.path = (outcome.path ^ index) * 0x100000001b3 + 1;
}

void mark_line(int line) { mark(3 * line); }

int mark_side(int line, int taken) {
  mark(3 * line + 1 + taken);
  return taken;
}

void fault(int line) {
  outcome.faultLine = line;
  longjmp(ended, 1);
}

void coppice_assume(int condition) {
  outcome.discarded = !condition;
  if (!condition)
    longjmp(ended, 1);
}

static struct Block *headerOf(const void *block) { return (struct Block *)block - 1; }
int is_freed(const void *block) { return headerOf(block)->freed != 0; }
int size_of(const void *block) { return (int)headerOf(block)->size; }
void truth_free(void *block) { headerOf(block)->freed = 1; }

void *truth_allocate(size_t size) {
  struct Block *header = heap + heapUsed;
  heapUsed += 2 + size / sizeof *header;
  assert(heapUsed * sizeof *header <= kHeapBytes);
  *header = (struct Block){.size = size};
  return memset(header + 1, 0, size);
}

void *truth_reallocate(void *block, size_t size) {
  size_t old = headerOf(block)->size;
  truth_free(block);
  return memcpy(truth_allocate(size), block, old < size ? old : size);
}

int truth_getchar(void) {
  int byte = pushedBack;
  pushedBack = EOF;
  return byte == EOF && position < 2 ? input[position++] : byte;
}

void truth_ungetc(int byte) { pushedBack = byte; }

void truth_read(void *into, size_t size) {
  for (size_t i = 0; i < size; i++) {
    int byte = truth_getchar();
    if (byte != EOF)
      ((unsigned char *)into)[i] = byte;
  }
}

void truth_atexit(void (*handler)(void)) { exitHandler = handler; }

void truth_exit(int runs_handler) {
  if (runs_handler && exitHandler)
    exitHandler();
  longjmp(ended, 1);
}

static void run(int scenario, int number) {
  outcome = (struct Outcome){0};
  input[0] = number >> 8;
  input[1] = number;
  exitHandler = NULL;
  pushedBack = EOF;
  heapUsed = position = errno = 0;
  native_remember(0);
  if (setjmp(ended) == 0) {
    run_scenario(scenario);
    truth_exit(1);
  }
}

static struct Outcome distinct[kInputs];
static uint32_t distinctCount;

static uint32_t numberOfOutcome(void) {
  static uint32_t slots[2 * kInputs]; // A number plus one, or 0 if free.
  size_t at = outcome.path >> 24;
  for (; slots[at %= 2 * kInputs]; at++)
    if (memcmp(&distinct[slots[at] - 1], &outcome, sizeof outcome) == 0)
      return slots[at] - 1;
  distinct[distinctCount] = outcome;
  slots[at] = ++distinctCount;
  return distinctCount - 1;
}

int main(int argc, char **argv) {
  static char initial[1 << 16];
  static uint16_t numbers[kInputs];
  size_t dataSize = __stop_scenario_data - __start_scenario_data;
  assert(argc == 2 && dataSize <= sizeof initial);
  memcpy(initial, __start_scenario_data, dataSize);
  for (int number = 0; number < kInputs; number++) {
    memcpy(__start_scenario_data, initial, dataSize);
    memset(__start_scenario_zeros, 0, __stop_scenario_zeros - __start_scenario_zeros);
    run(argv[1][0] - '0', number);
    numbers[number] = numberOfOutcome();
  }
  fwrite(numbers, sizeof numbers, 1, stdout);
  fwrite(distinct, sizeof outcome, distinctCount, stdout);
}
