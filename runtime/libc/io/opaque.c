/* opaque.c: streams that cross between the models and opaque code.
 *
 * To glibc a modelled stream looks like one from fopencookie, whose hooks lead back to the models.
 * So opaque code gets the right bytes, and reading symbolic ones is a loss. A FILE that opaque code
 * opened is used through an unbuffered proxy. */
#include "runtime/libc/io/stream.h"

DECLARE_NATIVE(fopencookie);
DECLARE_NATIVE(fclose);
DECLARE_NATIVE(ferror);
DECLARE_NATIVE(fflush);
DECLARE_NATIVE(fgetc);
DECLARE_NATIVE(fseeko);
DECLARE_NATIVE(ftello);
DECLARE_NATIVE(fwrite);

static ssize_t readHook(void *stream, char *to, size_t size) {
  ssize_t count = readBehind(stream, to, size);
  if (count > 0 && __coppice_holds_symbolic(to, count))
    narrowSearch("opaque call reads a symbolic stream");
  return count;
}

static ssize_t writeHook(void *stream, const char *from, size_t size) {
  ssize_t count = writeBehind(stream, from, size);
  return count < 0 ? 0 : count;
}

static int seekHook(void *stream, off64_t *offset, int whence) {
  *offset = (off64_t)__coppice_pin(seekBehind(stream, *offset, whence));
  return *offset < 0 ? -1 : 0;
}

/* glibc goes on to free the stream. */
static int closeHook(void *cookie) {
  struct Stream *stream = cookie;
  int result = closeBehind(stream);
  freeBuffer(stream);
  forgetStream(stream);
  return result;
}

/* glibc scrambles the addresses of hooks, so they are copied from a stream that it made. */
void attachHooks(struct Stream *stream) {
  static struct Hooks hooks;
  if (!hooks.table) {
    cookie_io_functions_t functions = {readHook, writeHook, seekHook, closeHook};
    hooks = ((struct Stream *)NATIVE(fopencookie)(NULL, "r+", functions))->hooks;
  }
  stream->hooks = hooks;
  stream->hooks.cookie = stream;
}

static ssize_t readForeign(void *file, char *to, UNUSED size_t size) {
  int byte = NATIVE(fgetc)(file);
  if (byte == EOF)
    return NATIVE(ferror)(file) ? -1 : 0;
  *to = (char)byte;
  return 1;
}

static ssize_t writeForeign(void *file, const char *from, size_t size) {
  char *block = __builtin_memcpy(__coppice_allocate(size, 1, false), from, size);
  size_t count = NATIVE(fwrite)(block, 1, size, file);
  __coppice_free(block);
  return NATIVE(fflush)(file) == 0 ? (ssize_t)count : 0;
}

static int seekForeign(void *file, off64_t *offset, int whence) {
  if (NATIVE(fseeko)(file, *offset, whence) != 0)
    return -1;
  *offset = NATIVE(ftello)(file);
  return 0;
}

static int closeForeign(void *file) { return NATIVE(fclose)(file); }

static bool standsFor(struct Stream *stream, void *file) {
  return stream->custom && stream->cookie == file && stream->functions.read == readForeign;
}

struct Stream *proxyOf(FILE *file) {
  struct Stream *stream = findStream(standsFor, file);
  if (!stream) {
    stream = newStream(-1, O_RDWR);
    stream->file._flags |= kUnbuffered;
    stream->custom = true;
    stream->cookie = file;
    stream->functions =
        (cookie_io_functions_t){readForeign, writeForeign, seekForeign, closeForeign};
  }
  stream->file._fileno = file->_fileno;
  return stream;
}
