/* put.c: unformatted output to streams. On a sink it checks its arguments, without a branch. */
#include "runtime/libc/io/stream.h"

#include <limits.h>
#include <string.h>

int MODEL(fputc)(int byte, FILE *file) {
  struct Stream *stream = streamOf(file);
  if (!sinks(stream) && writeBytes(stream, &(char){(char)byte}, 1) != 1)
    return EOF;
  return (unsigned char)byte;
}
MODEL_ALIAS(putc, fputc);
MODEL_ALIAS(fputc_unlocked, fputc);
MODEL_ALIAS(putc_unlocked, fputc);
MODEL_ALIAS(_IO_putc, fputc);

int MODEL(__overflow)(FILE *file, int byte) {
  struct Stream *stream = streamOf(file);
  /* glibc's inline putc comes here for each byte. EOF asks for a flush. */
  if (leadsToSink(stream) && unwrittenCount(stream) == 0) {
    stream->sank = (byte != EOF) & !(stream->file._flags & kUnbuffered);
    return (int)choose(byte == EOF, 0, (unsigned char)byte);
  }
  if (byte == EOF)
    return flushOutput(stream) ? 0 : EOF;
  return MODEL(fputc)(byte, file);
}

int MODEL(putchar)(int byte) { return MODEL(fputc)(byte, stdout); }
MODEL_ALIAS(putchar_unlocked, putchar);

size_t MODEL(fwrite)(const void *from, size_t size, size_t count, FILE *file) {
  size_t total = size * count;
  if (surely(total == 0))
    return 0;
  struct Stream *stream = streamOf(file);
  __coppice_check_access(from, total);
  /* A caller compares the result with the count or the size, which this form keeps trivial. */
  if (sinks(stream))
    return choose(size == 0, 0, count);
  size_t done = writeBytes(stream, from, total);
  return done == 0 ? 0 : done / size;
}
MODEL_ALIAS(fwrite_unlocked, fwrite);

int MODEL(putw)(int word, FILE *file) {
  return MODEL(fwrite)(&word, sizeof word, 1, file) == 1 ? 0 : EOF;
}

int MODEL(fputs)(const char *string, FILE *file) {
  struct Stream *stream = streamOf(file);
  if (sinks(stream)) {
    __coppice_string_length(string, SIZE_MAX);
    return 1;
  }
  size_t length = strlen(string);
  return writeBytes(stream, string, length) == length ? 1 : EOF;
}
MODEL_ALIAS(fputs_unlocked, fputs);

int putLine(const char *string) UNCOUNTED(puts);
int putLine(const char *string) {
  return MODEL(fputs)(string, stdout) == EOF || MODEL(putchar)('\n') == EOF ? EOF : 0;
}

int MODEL(puts)(const char *string) {
  if (putLine(string) == EOF)
    return EOF;
  return (int)((__coppice_string_length(string, SIZE_MAX) + 1) & INT_MAX);
}

void MODEL(perror)(const char *prefix) {
  const char *message = strerror(errno);
  if (prefix && (sinks(streamOf(stderr)) || *prefix)) {
    MODEL(fputs)(prefix, stderr);
    MODEL(fputs)(": ", stderr);
  }
  MODEL(fputs)(message, stderr);
  MODEL(fputc)('\n', stderr);
}

bool discardsOutput(FILE *file) { return sinks(streamOf(file)); }
