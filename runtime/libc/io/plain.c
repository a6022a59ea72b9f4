/* plain.c: a short way to check the arguments of a printf whose text and count are not wanted.
 * It takes concrete formats of strings, characters and integers, and leaves others to format.c. */
#include "runtime/libc/io/format.h"
#include "runtime/libc/text.h"

#define EACH_BYTE(byte) (UINT64_MAX / 0xff * (byte))

/* Passes some literal text, at least one byte. Whole words can be read below `wordsEnd`. */
INLINE const unsigned char *skipText(const unsigned char *text, uintptr_t wordsEnd) {
  if ((uintptr_t)text >= wordsEnd)
    return text + 1;
  do {
    uint64_t others = *(const Word *)text ^ EACH_BYTE('%');
    uint64_t percents = (others - EACH_BYTE(1)) & ~others & EACH_BYTE(0x80);
    if (percents)
      return text + __builtin_ctzll(percents) / 8;
    text += sizeof(Word);
  } while ((uintptr_t)text < wordsEnd);
  return text;
}

/* Passes a width and a precision. It stops short of a number that could overflow. */
INLINE const unsigned char *skipBounds(const unsigned char *text, va_list list, size_t *limit) {
  enum { kSafeDigits = 9 };
  text += *text == '-';
  if (*text == '*') {
    (void)va_arg(list, int);
    text++;
  } else {
    for (int digits = 0; isDigit(*text) & (digits < kSafeDigits); digits++)
      text++;
  }
  if (text[0] != '.' || text[1] != '*')
    return text;
  int precision = va_arg(list, int);
  *limit = choose(precision >= 0, precision, SIZE_MAX);
  return text + 2;
}

INLINE bool isIntegerLetter(unsigned char c) {
  return c == 'd' || c == 'u' || (c | 0x20) == 'x' || c == 'o' || c == 'i';
}

/* Checks the directive that follows a '%'. Returns its end, or null if it is not a plain one. */
INLINE const unsigned char *checkDirective(const unsigned char *text, va_list list) {
  size_t limit = SIZE_MAX;
  if (*text <= '9')
    text = skipBounds(text, list, &limit);
  switch (*text++) {
  case '%': return text;
  case 's': {
    const char *string = va_arg(list, const char *);
    if (!string)
      return NULL;
    __coppice_string_length(string, limit);
    return text;
  }
  case 'c':
  case 'd':
  case 'i':
  case 'o':
  case 'u':
  case 'x':
  case 'X': (void)va_arg(list, int); return text;
  case 'l': text += *text == 'l'; break;
  case 'j':
  case 'z': break;
  default: return NULL;
  }
  if (!isIntegerLetter(*text))
    return NULL;
  (void)va_arg(list, long);
  return text + 1;
}

INLINE bool checkAll(const unsigned char *text, uintptr_t wordsEnd, va_list list) {
  for (;;)
    switch (*text) {
    case '\0': return true;
    case '%':
      if (!(text = checkDirective(text + 1, list)))
        return false;
      break;
    default: text = skipText(text, wordsEnd);
    }
}

bool checkPlainFormat(const char *format, va_list arguments) {
  if (__coppice_is_symbolic((uintptr_t)format) || __coppice_is_symbolic(*format))
    return false;
  size_t length = __coppice_string_length(format, SIZE_MAX);
  if (__coppice_is_symbolic(length) || __coppice_holds_symbolic(format, length + 1))
    return false;
  va_list list;
  va_copy(list, arguments);
  uintptr_t wordsEnd = (uintptr_t)format + length + 1 - sizeof(Word);
  bool isPlain = checkAll((const unsigned char *)format, wordsEnd, list);
  va_end(list);
  return isPlain;
}
