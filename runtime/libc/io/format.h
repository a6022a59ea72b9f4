/* format.h: the engine of the printf family.
 *
 * Output that is thrown away never splits a path on a value: its length, if wanted, is one
 * expression. Output that is stored splits on its shape, such as a sign or a number of digits, so
 * that each byte has a concrete place and a symbolic value. */
#ifndef COPPICE_LIBC_IO_FORMAT_H
#define COPPICE_LIBC_IO_FORMAT_H

#include "runtime/libc/model.h"

#include <stdarg.h>
#include <stdio.h>

struct Output {
  enum {
    kChecking, /* Only checks the arguments. */
    kCounting,
    kFilling, /* Stores up to `limit` bytes at `buffer`. */
    kGrowing, /* Stores in a heap block of `limit` bytes, which the caller frees. */
  } mode;
  char *buffer;
  size_t limit;
  size_t stored; /* Concrete. */
  size_t count;
  bool failed;
  bool lenient; /* A wide character beyond ASCII is a question mark, and no error. */
};

/* One conversion. Its flags, width and precision may be symbolic. */
struct Conversion {
  bool left, plus, space, alternate, zeros, grouped, localDigits;
  bool hasPrecision;
  uint32_t width, precision;
  unsigned size; /* Of an integer argument. */
  bool wide, longDouble;
  unsigned char letter;
};

/* Returns what printf would. Stored output has room for a terminator, but is not given one. */
int formatTo(struct Output *output, const char *format, va_list arguments) SHARED(formatTo);

/* plain.c. Does the work of kChecking for the usual formats, which cannot fail. If it returns
 * false the format needs formatTo. It leaves `arguments` as they are. */
bool checkPlainFormat(const char *format, va_list arguments) SHARED(checkPlainFormat);

/* vfprintf, as a wide stream does it. */
int printForWide(FILE *file, const char *format, va_list arguments) SHARED(printForWide);

/* convert.c */
void putBytes(struct Output *output, const void *bytes, size_t size) SHARED(putBytes);
void putInteger(struct Output *output, const struct Conversion *how, uint64_t value)
    SHARED(putInteger);
void putPointer(struct Output *output, const struct Conversion *how, uintptr_t value)
    SHARED(putPointer);
void putCharacter(struct Output *output, const struct Conversion *how, uint32_t value)
    SHARED(putCharacter);
void putString(struct Output *output, const struct Conversion *how, const void *string)
    SHARED(putString);
void putUnknown(struct Output *output, const struct Conversion *how) SHARED(putUnknown);

/* `value` points to a double or a long double. */
void putReal(struct Output *output, const struct Conversion *how, const void *value)
    SHARED(putReal);

#endif
