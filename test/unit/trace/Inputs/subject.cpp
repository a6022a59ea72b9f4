// The first input byte picks a part, and the other two are its operands. ReplayTest.cpp names the
// parts by their numbers.
#include <coppice/coppice.h>

#include <csetjmp>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <search.h>
#include <unistd.h>

namespace {

struct Record {
  long words[5];
};

using Lanes = uint32_t __attribute__((vector_size(16)));

int factorial(unsigned n) { return n <= 1 ? 1 : static_cast<int>(n) * factorial(n - 1); }

int countDown(int n, int sum) {
  if (n == 0)
    return sum;
  [[clang::musttail]] return countDown(n - 1, sum + n);
}

long byValue(Record record) { return ++record.words[1] + record.words[4]; }

long sum(int count, ...) {
  va_list list;
  va_start(list, count);
  long total = static_cast<long>(va_arg(list, double)) + va_arg(list, Record).words[2];
  while (count-- > 0)
    total += va_arg(list, int);
  va_end(list);
  return total;
}

long calls(uint8_t a, uint8_t b) {
  const Record record{{1, a, b, 4, 5}};
  long (*const pick)(Record) = a > 9 ? byValue : [](Record given) { return given.words[2]; };
  return factorial(a % 4) + countDown(b % 3, a) + pick(record) +
         sum(8, 2.5, record, 1, a, 3, 4, 5, 6, b, 8);
}

long arithmetic(uint8_t a, uint8_t b) {
  const Lanes lanes = Lanes{a, b, 3, 4} * Lanes{5, 6, a, b};
  const unsigned __int128 wide = (static_cast<unsigned __int128>(a) << 100) + b;
  volatile long double third = 1.0L / 3;
  if (lanes[b % 4] > 100 || wide % 7 == 3 || a * 0.5 > static_cast<double>(third * 30))
    return 1;
  switch (b) {
  case 1:
  case 2: return 2;
  case 200: return 3;
  default: return 4;
  }
}

long memory(uint8_t a, uint8_t b) {
  static const short kSquares[] = {0, 1, 4, 9, 16, 25, 36, 49};
  int cells[8] = {1, 2, 3};
  cells[a % 8] = kSquares[b % 8];
  Record records[2] = {{{a}}, {{b}}};
  const Record chosen = records[a % 2];
  const size_t size = 2 + b % 8;
  auto *text = static_cast<char *>(calloc(size, 1));
  text[0] = static_cast<char>(a);
  auto *grown = static_cast<char *>(realloc(text, 16));
  if (!grown)
    abort();
  const long length = static_cast<long>(strlen(grown));
  free(grown);
  return cells[b % 8] + chosen.words[0] + length;
}

long faults(uint8_t a, uint8_t b) {
  auto *block = static_cast<volatile char *>(malloc(4));
  if (a == 0)
    free(const_cast<char *>(block));
  coppice_assume(b != 1);
  const int quotient = 100 / b;
  block[a % 8] = 1; // NOLINT(clang-analyzer-unix.Malloc): the fault is wanted.
  free(const_cast<char *>(block));
  return quotient;
}

struct Counter {
  int &count;
  ~Counter() { ++count; }
};

int throwFrom(unsigned depth, int &count) {
  const Counter counter{count};
  if (depth == 0)
    throw count;
  try {
    return throwFrom(depth - 1, count);
  } catch (float) {
    return -1;
  }
}

long exceptions(uint8_t a, uint8_t b) {
  int count = b;
  try {
    return throwFrom(a % 3, count);
  } catch (int thrown) {
    return thrown + count;
  }
}

/// Each level sets a jump at the same place, and the deepest goes back to the first.
int jumpFrom(unsigned depth, std::jmp_buf *first) {
  std::jmp_buf here;
  if (const int value = setjmp(here))
    return value + static_cast<int>(depth);
  if (depth == 0)
    std::longjmp(first ? *first : here, 7);
  return jumpFrom(depth - 1, first ? first : &here) + 100;
}

uint8_t wanted = 1;

long callbacks(uint8_t a, uint8_t b) {
  static const int kKeys[] = {1, 2, 3};
  void *root = nullptr;
  // Opaque code can reach what a callback reads, so that must be concrete by then.
  if (a > 100)
    wanted = 2;
  for (const int &key : kKeys)
    tsearch(&key, &root, [](const void *left, const void *right) {
      return (*static_cast<const int *>(left) - *static_cast<const int *>(right)) * wanted;
    });
  return **static_cast<int **>(root) + b;
}

long run(uint8_t part, uint8_t a, uint8_t b) {
  switch (part) {
  case 0: return calls(a, b);
  case 1: return arithmetic(a, b);
  case 2: return memory(a, b);
  case 3: return faults(a, b);
  case 4: return exceptions(a, b);
  case 5: return jumpFrom(a % 3, nullptr) + b;
  case 6: return callbacks(a, b);
  case 7: return *reinterpret_cast<volatile char *>(uintptr_t{0x7800} << 32);
  case 8: return getpgid(a);
  default:
    for (;;)
      continue;
  }
}

} // namespace

int main() {
  uint8_t input[3];
  coppice_symbolic(input, sizeof input, "input");
  return run(input[0], input[1], input[2]) > 30 ? puts("large") : 0;
}
