/* scanf.c: the scanf family: its formats, and its conversions of text.
 * Paths split on where each field ends. The values stay symbolic. */
#include "runtime/libc/heap.h"
#include "runtime/libc/io/scan.h"
#include "runtime/libc/text.h"

#include <stdarg.h>
#include <wchar.h>

enum Dialect { kGnu89, kC99, kC23 };
enum Outcome { kMatched, kMismatched, kEnded };

struct Scan {
  struct Source source;
  const unsigned char *format;
  enum Dialect dialect;
  int assigned;
  va_list first, next;
};

void addToToken(struct Token *token, const void *unit, size_t size) {
  enum { kLeast = 32 };
  if (token->length + 2 * size > token->capacity) {
    token->capacity = 2 * token->capacity + kLeast;
    token->bytes = reallocate(token->bytes, token->capacity);
  }
  __builtin_memcpy(token->bytes + token->length, unit, size);
  token->length += size;
  __builtin_memset(token->bytes + token->length, 0, size);
}

static void skipSpaces(struct Source *source) {
  while (isSpace(peek(source)))
    advance(source);
}

static enum Outcome matchByte(struct Source *source, unsigned char wanted) {
  if (peek(source) != wanted)
    return atEnd(source) ? kEnded : kMismatched;
  advance(source);
  return kMatched;
}

static bool takes(struct Scan *scan, unsigned char wanted) {
  if (*scan->format != wanted)
    return false;
  scan->format++;
  return true;
}

/* The bytes between the brackets of a %[ conversion. */
struct Set {
  const unsigned char *start, *end;
  bool inverted;
};

static bool readSet(struct Scan *scan, struct Set *set) {
  set->inverted = takes(scan, '^');
  set->start = scan->format;
  if (*scan->format == ']')
    scan->format++;
  while (*scan->format != ']')
    if (*scan->format++ == '\0')
      return false;
  set->end = scan->format++;
  return true;
}

static bool isMember(const struct Set *set, unsigned char c) {
  bool member = false;
  for (const unsigned char *at = set->start; at < set->end; at++) {
    if (*at == '-' && at > set->start && at + 1 < set->end && at[-1] <= at[1])
      member |= inRange(c, at[-1], at[1]);
    else
      member |= c == *at;
  }
  return member != set->inverted;
}

/* Whether the text of a %c, %s or %[ conversion goes on, with one branch. */
static bool continuesText(struct Source *source, unsigned char letter, const struct Set *set) {
  bool goes = !atEnd(source);
  if (letter == 's')
    return goes & !isSpace(peek(source));
  return letter == 'c' ? goes : goes & isMember(set, peek(source));
}

/* The sanitizer measures scanned text only up to a zero byte. So where the text is about to
 * overflow its target, inputs without one get a side of their own. It has a check of its own too,
 * or pruning would drop it as a side that decides nothing. */
static void storeText(char *to, wchar_t c, size_t size, bool hasZero) {
  if (size != 0 && surely(__coppice_bytes_left(to) < size) && !hasZero)
    __coppice_check_access(to, size);
  __builtin_memcpy(to, &c, size);
}

static bool scanText(struct Source *source, const struct Field *field, unsigned char letter,
                     const struct Set *set) {
  size_t unit = field->size >= kLong ? sizeof(wchar_t) : 1, length = 0;
  size_t width = letter == 'c' && field->width == SIZE_MAX ? 1 : field->width;
  struct Token token = {0};
  bool hasZero = false;
  for (; length < width && continuesText(source, letter, set); length++) {
    wchar_t c = advance(source);
    if (unit != 1 && c >= 0x80) {
      errno = EILSEQ;
      length = 0;
      break;
    }
    if (field->target && field->allocates)
      addToToken(&token, &c, unit);
    else if (field->target)
      storeText((char *)field->target + length * unit, c, unit, hasZero);
    hasZero |= c == 0;
  }
  size_t terminator = length != 0 && letter != 'c' ? unit : 0;
  if (token.bytes)
    token.bytes = reallocate(token.bytes, length * unit + terminator);
  if (field->target && field->allocates)
    *(char **)field->target = token.bytes;
  else if (field->target)
    storeText((char *)field->target + length * unit, 0, terminator, hasZero);
  return length != 0;
}

static size_t readNumber(struct Scan *scan) {
  size_t number = 0;
  while (isDigit(*scan->format))
    number = number * 10 + (*scan->format++ & 0xf);
  return number;
}

static void readSize(struct Scan *scan, struct Field *field) {
  const unsigned char *text = scan->format;
  if (takes(scan, 'h')) {
    field->size = takes(scan, 'h') ? kChar : kShort;
  } else if (takes(scan, 'l')) {
    field->size = takes(scan, 'l') ? kLongLong : kLong;
  } else if (takes(scan, 'q') || takes(scan, 'L')) {
    field->size = kLongLong;
  } else if (takes(scan, 'z') || takes(scan, 'j') || takes(scan, 't')) {
    field->size = kLong;
  } else if (takes(scan, 'm')) {
    field->allocates = true;
    field->size = takes(scan, 'l') ? kLong : kPlain;
  } else if (scan->dialect == kGnu89 && text[0] == 'a' &&
             ((text[1] | 0x20) == 's' || text[1] == '[')) {
    field->allocates = takes(scan, 'a');
  }
}

static void *fetchTarget(struct Scan *scan, size_t position) {
  if (position == 0)
    return va_arg(scan->next, void *);
  va_list list;
  va_copy(list, scan->first);
  void *target = NULL;
  while (position-- > 0)
    target = va_arg(list, void *);
  va_end(list);
  return target;
}

static enum Outcome scanValue(struct Scan *scan, struct Field *field, unsigned char letter) {
  struct Source *source = &scan->source;
  struct Set set = {0};
  unsigned char lower = letter | 0x20;
  if (letter == '[' && !readSet(scan, &set))
    return kMismatched;
  bool isText = lower == 'c' || lower == 's' || letter == '[';
  bool isReal = inRange(lower, 'e', 'g') || lower == 'a';
  bool isInteger = letter == 'd' || letter == 'i' || letter == 'u' || letter == 'o' ||
                   lower == 'x' || letter == 'p' || (letter == 'b' && scan->dialect == kC23);
  if (lower != 'c' && letter != '[')
    skipSpaces(source);
  if (!isText && !isReal && !isInteger)
    return kMismatched;
  if (letter == 'C' || letter == 'S' || letter == 'p')
    field->size = kLong;

  size_t start = source->taken;
  bool matched;
  if (isText)
    matched = scanText(source, field, letter == '[' ? letter : lower, &set);
  else
    matched = isReal ? scanReal(source, field) : scanInteger(source, field, letter);
  if (matched)
    return kMatched;
  return source->taken == start && atEnd(source) ? kEnded : kMismatched;
}

/* Reads and performs what follows a '%'. */
static enum Outcome convert(struct Scan *scan) {
  struct Field field = {.size = kPlain, .binaryPrefix = scan->dialect == kC23};
  size_t position = 0;
  bool suppressed = false;
  field.width = readNumber(scan);
  if (field.width == 0 || takes(scan, '$')) {
    position = field.width;
    while (*scan->format == '*' || *scan->format == '\'' || *scan->format == 'I')
      suppressed |= *scan->format++ == '*';
    field.width = readNumber(scan);
  }
  if (field.width == 0)
    field.width = SIZE_MAX;
  readSize(scan, &field);

  unsigned char letter = *scan->format;
  if (letter == '\0')
    return kMismatched;
  scan->format++;
  if (letter == '%') {
    skipSpaces(&scan->source);
    return matchByte(&scan->source, '%');
  }
  if (!suppressed && !(field.target = fetchTarget(scan, position)))
    __coppice_fault(coppice_fault_NullDereference);
  if (letter == 'n') {
    storeInteger(&field, scan->source.taken);
    return kMatched;
  }
  enum Outcome outcome = scanValue(scan, &field, letter);
  scan->assigned += outcome == kMatched && !suppressed;
  return outcome;
}

static int scanAll(struct Source source, enum Dialect dialect, const char *format,
                   va_list arguments) {
  struct Scan scan = {.source = source, .format = settle(format), .dialect = dialect};
  va_copy(scan.first, arguments);
  va_copy(scan.next, arguments);
  enum Outcome outcome = kMatched;
  while (outcome == kMatched && *scan.format) {
    unsigned char c = *scan.format++;
    if (isSpace(c))
      skipSpaces(&scan.source);
    else
      outcome = c == '%' ? convert(&scan) : matchByte(&scan.source, c);
  }
  va_end(scan.first);
  va_end(scan.next);
  return outcome == kEnded && scan.assigned == 0 ? EOF : scan.assigned;
}

static int scanStream(FILE *file, enum Dialect dialect, const char *format, va_list arguments) {
  struct Stream *stream = streamOf(file);
  if (stream->file._flags & kNoReads)
    return failWith(EBADF);
  return scanAll((struct Source){.stream = stream}, dialect, format, arguments);
}

/* glibc measures the whole string first. */
static int scanString(const char *string, enum Dialect dialect, const char *format,
                      va_list arguments) {
  const unsigned char *text = settle(string);
  __coppice_string_length((const char *)text, SIZE_MAX);
  return scanAll((struct Source){.string = text}, dialect, format, arguments);
}

#define DEFINE_PAIR(plain, listed, function, source, dialect, ...)                                 \
  int MODEL(listed)(__VA_ARGS__, va_list arguments) {                                              \
    return function(source, dialect, format, arguments);                                           \
  }                                                                                                \
  int MODEL(plain)(__VA_ARGS__, ...) {                                                             \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    int result = function(source, dialect, format, arguments);                                     \
    va_end(arguments);                                                                             \
    return result;                                                                                 \
  }

#define DEFINE_FAMILY(prefix, dialect)                                                             \
  DEFINE_PAIR(prefix##scanf, prefix##vscanf, scanStream, stdin, dialect, const char *format)       \
  DEFINE_PAIR(prefix##fscanf, prefix##vfscanf, scanStream, file, dialect, FILE *file,              \
              const char *format)                                                                  \
  DEFINE_PAIR(prefix##sscanf, prefix##vsscanf, scanString, string, dialect, const char *string,    \
              const char *format)

DEFINE_FAMILY(, kGnu89)
DEFINE_FAMILY(__isoc99_, kC99)
DEFINE_FAMILY(__isoc23_, kC23)
