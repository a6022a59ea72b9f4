/* real.c: strtod, strtof and strtold.
 * Paths split on the shape of the text. A decimal number whose digits and power of ten are both
 * exact in the result's type takes one correctly rounded operation, and stays symbolic. Any other
 * text is made concrete, and glibc converts it. */
#include "runtime/libc/numeral.h"

#include <locale.h>
#include <stdlib.h>

DECLARE_NATIVE(strtod);
DECLARE_NATIVE(strtof);
DECLARE_NATIVE(strtold);

/* With more symbolic digits than this, a number that must be concrete is pinned. */
enum { kEnumeratedDigits = 3 };
enum { kLongestExponent = 4 };

struct Number {
  const unsigned char *start, *end; /* From the sign on; equal if there is no number. */
  bool negative, decimal;
  size_t symbolicDigits;
  /* A decimal number is significand * 10^(exponent - fractionDigits), if it is short enough. */
  uint64_t significand;
  size_t digits, fractionDigits, exponentDigits;
  int64_t exponent;
};

static bool takeWord(struct Number *number, const char *word) {
  const unsigned char *text = number->end;
  for (; *word; word++, text++)
    if ((*text | 0x20) != *word)
      return false;
  number->end = text;
  return true;
}

static size_t takeDigits(struct Number *number, bool hex, uint64_t *value) {
  size_t count = 0;
  for (; isDigitOf(*number->end, hex ? 16 : 10); number->end++, count++) {
    number->symbolicDigits += __coppice_is_symbolic(*number->end) != 0;
    *value = *value * 10 + (*number->end & 0xf);
  }
  return count;
}

static bool startsDigits(const unsigned char *text, bool hex) {
  unsigned base = hex ? 16 : 10;
  return isDigitOf(text[0], base) || (text[0] == '.' && isDigitOf(text[1], base));
}

static void takeExponent(struct Number *number, char marker) {
  const unsigned char *text = number->end;
  if ((*text++ | 0x20) != marker)
    return;
  bool negative = false;
  if (isSign(*text))
    negative = *text++ == '-';
  if (!isDigit(*text))
    return;
  number->end = text;
  uint64_t value = 0;
  number->exponentDigits = takeDigits(number, false, &value);
  number->exponent = (int64_t)choose(negative, -value, value);
}

static void takePayload(struct Number *number) {
  const unsigned char *text = number->end;
  if (*text++ != '(')
    return;
  while (isDigit(*text) | isLetter(*text) | (*text == '_'))
    number->symbolicDigits += __coppice_is_symbolic(*text++) != 0;
  if (*text == ')')
    number->end = text + 1;
}

static struct Number scanNumber(const char *string, char **end) {
  const unsigned char *text = settle(string);
  while (isSpace(*text))
    text++;
  struct Number number = {.start = text};
  if (isSign(*text))
    number.negative = *text++ == '-';
  number.end = text;

  if (startsDigits(text, false)) {
    number.decimal = true;
    if (text[0] == '0' && (text[1] | 0x20) == 'x' && startsDigits(text + 2, true)) {
      number.decimal = false;
      number.end += 2;
    }
    number.digits = takeDigits(&number, !number.decimal, &number.significand);
    if (*number.end == '.') {
      number.end++;
      number.fractionDigits = takeDigits(&number, !number.decimal, &number.significand);
      number.digits += number.fractionDigits;
    }
    takeExponent(&number, number.decimal ? 'e' : 'p');
  } else if (takeWord(&number, "inf")) {
    takeWord(&number, "inity");
  } else if (takeWord(&number, "nan")) {
    takePayload(&number);
  } else {
    number.end = number.start;
  }
  if (end)
    *end = number.end == number.start ? (char *)string : (char *)number.end;
  return number;
}

/* Whether the number has at most `digits` digits and a power of ten within +-`reach`. */
static bool isExact(const struct Number *number, size_t digits, int reach, int *power) {
  if (!number->decimal || number->digits > digits || number->exponentDigits > kLongestExponent)
    return false;
  int64_t scale = number->exponent - (int64_t)number->fractionDigits;
  if (!inRange(scale + reach, 0, 2 * reach))
    return false;
  *power = (int)__coppice_enumerate(scale + reach) - reach;
  return true;
}

static double powerOfTen(int power) {
  double result = 1;
  for (int i = 0; i < power; i++)
    result *= 10;
  return result;
}

static size_t sizeOfText(const struct Number *number) { return number->end - number->start + 1; }

static char *concreteText(const struct Number *number, char *copy) {
  bool few = number->symbolicDigits <= kEnumeratedDigits;
  if (!few)
    narrowSearch("symbolic digits of a floating-point number were pinned");
  size_t length = sizeOfText(number) - 1;
  for (size_t i = 0; i < length; i++) {
    unsigned char c = lowered(number->start[i]);
    copy[i] = (char)(few ? __coppice_enumerate(c) : __coppice_pin(c));
  }
  copy[length] = '\0';
  return copy;
}

double MODEL(strtod)(const char *string, char **end) {
  struct Number number = scanNumber(string, end);
  int power;
  if (!isExact(&number, 15, 22, &power)) {
    char copy[sizeOfText(&number)];
    return number.start == number.end ? 0 : NATIVE(strtod)(concreteText(&number, copy), NULL);
  }
  union {
    double value;
    uint64_t bits;
  } result = {(double)(int64_t)number.significand};
  if (power > 0)
    result.value *= powerOfTen(power);
  else if (power < 0)
    result.value /= powerOfTen(-power);
  result.bits |= (uint64_t)number.negative << 63;
  return result.value;
}

float MODEL(strtof)(const char *string, char **end) {
  struct Number number = scanNumber(string, end);
  int power;
  if (!isExact(&number, 7, 10, &power)) {
    char copy[sizeOfText(&number)];
    return number.start == number.end ? 0 : NATIVE(strtof)(concreteText(&number, copy), NULL);
  }
  union {
    float value;
    uint32_t bits;
  } result = {(float)(int32_t)number.significand};
  if (power > 0)
    result.value *= (float)powerOfTen(power);
  else if (power < 0)
    result.value /= (float)powerOfTen(-power);
  result.bits |= (uint32_t)number.negative << 31;
  return result.value;
}

/* A long double is never symbolic. */
long double MODEL(strtold)(const char *string, char **end) {
  struct Number number = scanNumber(string, end);
  char copy[sizeOfText(&number)];
  return number.start == number.end ? 0 : NATIVE(strtold)(concreteText(&number, copy), NULL);
}

double MODEL(atof)(const char *string) { return MODEL(strtod)(string, NULL); }

double MODEL(strtod_l)(const char *string, char **end, UNUSED locale_t locale) {
  return MODEL(strtod)(string, end);
}

float MODEL(strtof_l)(const char *string, char **end, UNUSED locale_t locale) {
  return MODEL(strtof)(string, end);
}

long double MODEL(strtold_l)(const char *string, char **end, UNUSED locale_t locale) {
  return MODEL(strtold)(string, end);
}
