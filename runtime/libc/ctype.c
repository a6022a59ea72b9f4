/* ctype.c: character classes and case in the C locale, for bytes and for wide characters.
 * Nothing here branches on a character. A class test gives glibc's value: the class's bit. */
#include "runtime/libc/text.h"

#include <ctype.h>
#include <string.h>
#include <wctype.h>

INLINE bool isUpper(uint32_t c) { return inRange(c, 'A', 'Z'); }
INLINE bool isLower(uint32_t c) { return inRange(c, 'a', 'z'); }
INLINE bool isAlphanumeric(uint32_t c) { return isLetter(c) | isDigit(c); }
INLINE bool isHexDigit(uint32_t c) { return isDigit(c) | inRange(c | 0x20, 'a', 'f'); }
INLINE bool isPrinting(uint32_t c) { return inRange(c, ' ', '~'); }
INLINE bool isGraphic(uint32_t c) { return inRange(c, '!', '~'); }
INLINE bool isBlank(uint32_t c) { return (c == ' ') | (c == '\t'); }
INLINE bool isControl(uint32_t c) { return (c < ' ') | (c == 0x7f); }
INLINE bool isPunctuation(uint32_t c) { return isGraphic(c) & !isAlphanumeric(c); }
INLINE uint32_t raised(uint32_t c) { return choose(isLower(c), c & ~0x20U, c); }

#define CLASSES(CLASS)                                                                             \
  CLASS(upper, isUpper)                                                                            \
  CLASS(lower, isLower)                                                                            \
  CLASS(alpha, isLetter)                                                                           \
  CLASS(digit, isDigit)                                                                            \
  CLASS(xdigit, isHexDigit)                                                                        \
  CLASS(space, isSpace)                                                                            \
  CLASS(print, isPrinting)                                                                         \
  CLASS(graph, isGraphic)                                                                          \
  CLASS(blank, isBlank)                                                                            \
  CLASS(cntrl, isControl)                                                                          \
  CLASS(punct, isPunctuation)                                                                      \
  CLASS(alnum, isAlphanumeric)

INLINE int wideBit(int bit) { return bit == _ISdigit ? 1 : bit; }

#define DEFINE_TESTS(name, test)                                                                   \
  int MODEL(is##name)(int c) { return (int)choose(test(c), _IS##name, 0); }                        \
  int MODEL(isw##name)(wint_t c) { return (int)choose(test(c), wideBit(_IS##name), 0); }
CLASSES(DEFINE_TESTS)

int MODEL(isascii)(int c) { return (c & ~0x7f) == 0; }
int MODEL(toascii)(int c) { return c & 0x7f; }

/* glibc's tables take a negative char, other than EOF, for the byte of the same bits. */
INLINE uint32_t asByte(int c) { return choose(inRange(c, -128, -2), c & 0xff, c); }

int MODEL(tolower)(int c) { return (int)lowered(asByte(c)); }
int MODEL(toupper)(int c) { return (int)raised(asByte(c)); }
wint_t MODEL(towlower)(wint_t c) { return lowered(c); }
wint_t MODEL(towupper)(wint_t c) { return raised(c); }

#define CLASS_ENTRY(name, test) {#name, MODEL(isw##name)},
static const struct {
  const char *name;
  int (*test)(wint_t);
} kClasses[] = {CLASSES(CLASS_ENTRY)};

wctype_t MODEL(wctype)(const char *name) {
  for (size_t i = 0; i < sizeof kClasses / sizeof *kClasses; i++)
    if (strcmp(name, kClasses[i].name) == 0)
      return i + 1;
  return 0;
}

int MODEL(iswctype)(wint_t c, wctype_t type) {
  return type != 0 && kClasses[__coppice_enumerate(type) - 1].test(c) != 0;
}

/* The tables behind glibc's macros, which are indexed from -128 to 255. */
enum { kOrigin = 128, kTableSize = kOrigin + 256 };

enum {
  kVisible = _ISprint | _ISgraph,
  kMark = kVisible | _ISpunct,
  kUpper = kVisible | _ISalnum | _ISalpha | _ISupper,
  kLower = kVisible | _ISalnum | _ISalpha | _ISlower,
};

#define RANGE(first, last) [kOrigin + (first)... kOrigin + (last)]
static const unsigned short kClassTable[kTableSize] = {
    RANGE(0, '\t' - 1) = _IScntrl,
    RANGE('\t', '\t') = _IScntrl | _ISspace | _ISblank,
    RANGE('\n', '\r') = _IScntrl | _ISspace,
    RANGE('\r' + 1, ' ' - 1) = _IScntrl,
    RANGE(' ', ' ') = _ISprint | _ISspace | _ISblank,
    RANGE('!', '/') = kMark,
    RANGE('0', '9') = kVisible | _ISalnum | _ISdigit | _ISxdigit,
    RANGE(':', '@') = kMark,
    RANGE('A', 'F') = kUpper | _ISxdigit,
    RANGE('G', 'Z') = kUpper,
    RANGE('[', '`') = kMark,
    RANGE('a', 'f') = kLower | _ISxdigit,
    RANGE('g', 'z') = kLower,
    RANGE('{', '~') = kMark,
    RANGE(0x7f, 0x7f) = _IScntrl,
};

#define TIMES_4(F, c) F(c), F((c) + 1), F((c) + 2), F((c) + 3)
#define TIMES_16(F, c) TIMES_4(F, c), TIMES_4(F, (c) + 4), TIMES_4(F, (c) + 8), TIMES_4(F, (c) + 12)
#define TIMES_64(F, c)                                                                             \
  TIMES_16(F, c), TIMES_16(F, (c) + 16), TIMES_16(F, (c) + 32), TIMES_16(F, (c) + 48)
#define TABLE(F)                                                                                   \
  {TIMES_64(F, -128), TIMES_64(F, -64), TIMES_64(F, 0),                                            \
   TIMES_64(F, 64),   TIMES_64(F, 128), TIMES_64(F, 192)}
#define BYTE(c) ((c) == -1 ? -1 : (c) & 0xff)
#define LOWER(c) ((c) >= 'A' && (c) <= 'Z' ? (c) + 0x20 : BYTE(c))
#define UPPER(c) ((c) >= 'a' && (c) <= 'z' ? (c) - 0x20 : BYTE(c))

static const int32_t kLowerTable[kTableSize] = TABLE(LOWER);
static const int32_t kUpperTable[kTableSize] = TABLE(UPPER);

const unsigned short **MODEL(__ctype_b_loc)(void) {
  static const unsigned short *table = kClassTable + kOrigin;
  return &table;
}

const int32_t **MODEL(__ctype_tolower_loc)(void) {
  static const int32_t *table = kLowerTable + kOrigin;
  return &table;
}

const int32_t **MODEL(__ctype_toupper_loc)(void) {
  static const int32_t *table = kUpperTable + kOrigin;
  return &table;
}
