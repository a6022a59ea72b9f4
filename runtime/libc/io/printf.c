/* printf.c: the printf family, by where its output goes. */
#include "runtime/libc/heap.h"
#include "runtime/libc/io/format.h"
#include "runtime/libc/io/stream.h"

#include <unistd.h>

static int print(struct Stream *stream, struct Output output, const char *format,
                 va_list arguments) {
  if (sinks(stream))
    return formatTo(&output, format, arguments);
  if (stream->file._flags & kNoWrites) {
    stream->file._flags |= kFailed;
    return failWith(EBADF);
  }
  output.mode = kGrowing;
  int result = formatTo(&output, format, arguments);
  if (!output.buffer)
    return result;
  if (writeBytes(stream, output.buffer, output.stored) != output.stored)
    result = -1;
  __coppice_free(output.buffer);
  return result;
}

static int printInFull(struct Stream *stream, bool counted, const char *format, va_list arguments) {
  return print(stream, (struct Output){.mode = counted ? kCounting : kChecking}, format, arguments);
}

static int toStream(FILE *file, bool counted, const char *format, va_list arguments) {
  struct Stream *stream = streamOf(file);
  if (!counted && sinks(stream) && checkPlainFormat(format, arguments))
    return 0;
  return printInFull(stream, counted, format, arguments);
}

int printForWide(FILE *file, const char *format, va_list arguments) {
  return print(streamOf(file), (struct Output){.mode = kCounting, .lenient = true}, format,
               arguments);
}

static int toDescriptor(int descriptor, bool counted, const char *format, va_list arguments) {
  struct Output output = {.mode = counted ? kCounting : kChecking};
  if (!isSink(descriptor))
    output.mode = kGrowing;
  int result = formatTo(&output, format, arguments);
  if (!output.buffer)
    return result;
  if (write(descriptor, output.buffer, output.stored) != (ssize_t)output.stored)
    result = -1;
  __coppice_free(output.buffer);
  return result;
}

static int toString(char *to, size_t size, const char *format, va_list arguments) {
  struct Output output = {.mode = kCounting};
  if (size == 0)
    return formatTo(&output, format, arguments);
  output = (struct Output){.mode = kFilling, .buffer = to, .limit = size - 1};
  int result = formatTo(&output, format, arguments);
  to[output.stored] = '\0';
  return result;
}

static int toNewString(char **string, const char *format, va_list arguments) {
  struct Output output = {.mode = kGrowing};
  int result = formatTo(&output, format, arguments);
  if (result >= 0) {
    *string = reallocate(output.buffer, output.stored + 1);
    (*string)[output.stored] = '\0';
  } else if (output.buffer) {
    __coppice_free(output.buffer);
  }
  return result;
}

/* For the checking forms, which abort unless the output fits in `room`. */
static int toCheckedString(char *to, size_t room, const char *format, va_list arguments) {
  int result = toString(to, room, format, arguments);
  __coppice_require((result < 0) | ((size_t)result < room), coppice_fault_Abort);
  return result;
}

static size_t checkedSize(size_t size, size_t room) {
  __coppice_require(size <= room, coppice_fault_Abort);
  return size;
}

/* Defines `plain(parameters, format, ...)` and `listed(parameters, format, arguments)`. */
#define DEFINE_PAIR(plain, listed, call, ...)                                                      \
  int listed(__VA_ARGS__, va_list arguments) { return call; }                                      \
  int plain(__VA_ARGS__, ...) {                                                                    \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    int result = call;                                                                             \
    va_end(arguments);                                                                             \
    return result;                                                                                 \
  }

#define DEFINE(plain, listed, call, ...) DEFINE_PAIR(MODEL(plain), MODEL(listed), call, __VA_ARGS__)

/* The same for output that may go to a sink, with the variants that do not count it. */
#define DEFINE_SINKING(plain, listed, function, target, ...)                                       \
  DEFINE_PAIR(__coppice_model_##plain, __coppice_model_##listed,                                   \
              function(target, true, format, arguments), __VA_ARGS__)                              \
  int plain##Uncounted(__VA_ARGS__, ...) UNCOUNTED(plain);                                         \
  int listed##Uncounted(__VA_ARGS__, va_list arguments) UNCOUNTED(listed);                         \
  DEFINE_PAIR(plain##Uncounted, listed##Uncounted, function(target, false, format, arguments),     \
              __VA_ARGS__)

#define FORMAT const char *format
#define LEVEL UNUSED int level

DEFINE_SINKING(printf, vprintf, toStream, stdout, FORMAT)
DEFINE_SINKING(fprintf, vfprintf, toStream, file, FILE *file, FORMAT)
DEFINE_SINKING(dprintf, vdprintf, toDescriptor, descriptor, int descriptor, FORMAT)
DEFINE(sprintf, vsprintf, toString(to, SIZE_MAX, format, arguments), char *to, FORMAT)
DEFINE(snprintf, vsnprintf, toString(to, size, format, arguments), char *to, size_t size, FORMAT)
DEFINE(asprintf, vasprintf, toNewString(string, format, arguments), char **string, FORMAT)

DEFINE_SINKING(__printf_chk, __vprintf_chk, toStream, stdout, LEVEL, FORMAT)
DEFINE_SINKING(__fprintf_chk, __vfprintf_chk, toStream, file, FILE *file, LEVEL, FORMAT)
DEFINE_SINKING(__dprintf_chk, __vdprintf_chk, toDescriptor, descriptor, int descriptor, LEVEL,
               FORMAT)
DEFINE(__sprintf_chk, __vsprintf_chk, toCheckedString(to, room, format, arguments), char *to, LEVEL,
       size_t room, FORMAT)
DEFINE(__snprintf_chk, __vsnprintf_chk, toString(to, checkedSize(size, room), format, arguments),
       char *to, size_t size, LEVEL, size_t room, FORMAT)
DEFINE(__asprintf_chk, __vasprintf_chk, toNewString(string, format, arguments), char **string,
       LEVEL, FORMAT)
