/* compare.c: comparisons of memory and strings.
 * They do not branch on symbolic bytes: a test of the result for zero is one conjunction of
 * equalities, so a keyword costs two paths and one query. The values are those that the twin gets:
 * -1, 0 or 1 from strcmp and strncmp, and a difference of bytes from the others. */
#include "runtime/libc/text.h"

/* How many leading bytes are surely equal, in whole words. */
static size_t equalWords(const unsigned char *a, const unsigned char *b, size_t size) {
  size_t done = 0;
  if (!__coppice_is_symbolic(size) && size >= sizeof(Word))
    while (size - done >= sizeof(Word) &&
           surely(*(const Word *)(a + done) == *(const Word *)(b + done)))
      done += sizeof(Word);
  return done;
}

int MODEL(memcmp)(const void *left, const void *right, size_t size) {
  if (size == 0)
    return 0;
  __coppice_check_access(left, size);
  __coppice_check_access(right, size);
  const unsigned char *a = settle(left), *b = settle(right);
  bool equal = true;
  uint32_t difference = 0;
  for (size_t i = equalWords(a, b, size); !surely(!equal) && i < size; i++) {
    if (surely(a[i] == b[i]))
      continue;
    difference = choose(equal, a[i] - b[i], difference);
    equal &= a[i] == b[i];
  }
  return (int)choose(equal, 0, difference);
}
MODEL_ALIAS(bcmp, memcmp);
MODEL_ALIAS(__memcmpeq, memcmp);

struct Order {
  bool equal;
  unsigned char a, b; /* Where the strings first differ. */
};

/* Passes the bytes that are surely equal, short of a terminator and of the byte at `last`. */
INLINE size_t equalBytes(const unsigned char *a, const unsigned char *b, size_t last) {
  size_t i = 0;
  if (!__coppice_is_symbolic(last))
    for (; i < last; i++) {
      int x = a[i], difference = x - b[i];
      if (__coppice_is_symbolic(difference) || difference != 0 || x == 0)
        break;
    }
  return i;
}

static struct Order compareFrom(const unsigned char *a, const unsigned char *b, size_t i,
                                size_t limit, bool fold) {
  struct Order order = {.equal = true};
  bool going = true, ended = false;
  for (; !surely(!going) && i < limit; i++) {
    unsigned char x, y;
    if (!scan(going, a, i, &x) || !scan(going, b, i, &y)) {
      going = false;
      break;
    }
    if (fold) {
      x = lowered(x);
      y = lowered(y);
    }
    order.a = choose(going, x, order.a);
    order.b = choose(going, y, order.b);
    going &= x == y;
    bool last = (__coppice_is_symbolic(x) ? y : x) == 0;
    ended |= going & last;
    going = surely(last) ? false : going & !last;
  }
  order.equal = ended | going;
  return order;
}

static struct Order compareStrings(const char *left, const char *right, size_t limit, bool fold) {
  if (limit == 0)
    return (struct Order){.equal = true};
  const unsigned char *a = settle(left), *b = settle(right);
  return compareFrom(a, b, equalBytes(a, b, limit - 1), limit, fold);
}

static int signOf(const unsigned char *a, const unsigned char *b, size_t i, size_t limit) {
  struct Order order = compareFrom(a, b, i, limit, false);
  return (int)choose(order.equal, 0, choose(order.a < order.b, -1, 1));
}

INLINE int compareExactly(const char *left, const char *right, size_t limit) {
  const unsigned char *a = settle(left), *b = settle(right);
  size_t i = equalBytes(a, b, limit - 1);
  int x = a[i], y = b[i];
  if (__coppice_is_symbolic(limit) || __coppice_is_symbolic(x << 8 | y))
    return signOf(a, b, i, limit);
  return (x > y) - (x < y);
}

int MODEL(strncmp)(const char *a, const char *b, size_t limit) {
  return limit == 0 ? 0 : compareExactly(a, b, limit);
}

int MODEL(strcmp)(const char *a, const char *b) { return compareExactly(a, b, SIZE_MAX); }

static int differenceOf(struct Order order) {
  return (int)choose(order.equal, 0, order.a - order.b);
}

int MODEL(strncasecmp)(const char *a, const char *b, size_t limit) {
  return differenceOf(compareStrings(a, b, limit, true));
}

int MODEL(strcasecmp)(const char *a, const char *b) { return MODEL(strncasecmp)(a, b, SIZE_MAX); }

int MODEL(strcoll)(const char *a, const char *b) {
  return differenceOf(compareStrings(a, b, SIZE_MAX, false));
}

static size_t digitRun(const unsigned char *text) {
  size_t length = 0;
  while (isDigit(text[length]))
    length++;
  return length;
}

/* Where the strings differ within numbers, the longer number is the greater. A number with a
 * leading zero is a fraction instead: it is less than a whole one, and the less the more zeros it
 * has. */
int MODEL(strverscmp)(const char *left, const char *right) {
  const unsigned char *a = settle(left), *b = settle(right);
  size_t i = 0;
  for (; a[i] == b[i]; i++)
    if (!a[i])
      return 0;
  size_t start = i;
  while (start > 0 && isDigit(a[start - 1]))
    start--;

  if (inRange(a[start], '1', '9') && inRange(b[start], '1', '9')) {
    size_t aDigits = digitRun(a + i), bDigits = digitRun(b + i);
    if (aDigits != bDigits)
      return aDigits < bDigits ? -1 : 1;
  } else if (start < i) {
    while (start < i && a[start] == '0')
      start++;
    if (start == i && isDigit(a[i]) != isDigit(b[i]))
      return isDigit(a[i]) ? -1 : 1;
  }
  return a[i] - b[i];
}
