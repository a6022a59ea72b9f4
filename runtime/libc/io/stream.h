/* stream.h: streams on top of descriptors.
 *
 * A stream is a FILE whose flags and buffer pointers mean what they do in glibc. So glibc's inline
 * functions and gnulib, which use those fields, work on it, and so does opaque code (opaque.c).
 * The pointers are always concrete. Output to a sink is checked, but never buffered. */
#ifndef COPPICE_LIBC_IO_STREAM_H
#define COPPICE_LIBC_IO_STREAM_H

#include "runtime/libc/io/descriptor.h"

#include <stdio.h>

/* glibc's bits of FILE._flags. */
enum {
  kBufferNotOwned = 0x1,
  kUnbuffered = 0x2,
  kNoReads = 0x4,
  kNoWrites = 0x8,
  kAtEnd = 0x10,
  kFailed = 0x20,
  kInBackup = 0x100,
  kLineBuffered = 0x200,
  kWriting = 0x800,
  kAppending = 0x1000,
  kFreshFlags = (int)0xfbad2400, /* The magic number, and the marks of a file stream. */
};

/* What glibc keeps after the FILE of a stream from fopencookie. */
struct Hooks {
  const void *table;
  void *cookie;
  uintptr_t functions[4];
};

struct Stream {
  FILE file;
  struct Hooks hooks;
  char *storage; /* The buffer that the models allocated, if any. */
  bool sank;     /* Output went to a sink since the last flush. */
  int orientation;
  /* A custom stream has these in place of a descriptor. */
  bool custom;
  void *cookie;
  cookie_io_functions_t functions;
};

/* The lock of every modelled stream, which also tells them from glibc's own. */
extern uint64_t streamLock[2] SHARED(streamLock);

/* opaque.c. One lets glibc's functions use a stream; the other gives the stream that stands for a
 * FILE which opaque code opened. */
void attachHooks(struct Stream *stream) SHARED(attachHooks);
struct Stream *proxyOf(FILE *file) SHARED(proxyOf);

INLINE struct Stream *streamOf(FILE *file) {
  if (__coppice_is_symbolic((uintptr_t)file))
    file = (FILE *)__coppice_enumerate((uintptr_t)file);
  return file->_lock == (void *)streamLock ? (struct Stream *)file : proxyOf(file);
}

/* `flags` are those of open. A custom stream has no descriptor, so it passes -1. */
struct Stream *newStream(int descriptor, int flags) SHARED(newStream);
void resetStream(struct Stream *stream, int descriptor, int flags) SHARED(resetStream);

/* Flushes, and closes what is behind the stream. Its memory stays. */
bool closeStream(struct Stream *stream) SHARED(closeStream);

/* Takes the stream off the list of open ones. False for a standard stream, which is never freed. */
bool forgetStream(struct Stream *stream) SHARED(forgetStream);

/* The first open stream for which `matches` holds, or null. */
struct Stream *findStream(bool (*matches)(struct Stream *, void *), void *argument)
    SHARED(findStream);

/* The flags of open for a mode of fopen, or -1 with errno set. */
int flagsOfMode(const char *mode) SHARED(flagsOfMode);

/* These bypass the buffer. */
ssize_t readBehind(struct Stream *stream, char *to, size_t size) SHARED(readBehind);
ssize_t writeBehind(struct Stream *stream, const char *from, size_t size) SHARED(writeBehind);
off_t seekBehind(struct Stream *stream, off_t offset, int whence) SHARED(seekBehind);
int closeBehind(struct Stream *stream) SHARED(closeBehind);

/* buffer.c. Each that returns false has set the stream's flags and errno. */
bool refill(struct Stream *stream) SHARED(refill);
bool flushOutput(struct Stream *stream) SHARED(flushOutput);
void pushBack(struct Stream *stream, unsigned char byte) SHARED(pushBack);
void emptyBuffer(struct Stream *stream) SHARED(emptyBuffer);
void freeBuffer(struct Stream *stream) SHARED(freeBuffer);

/* Returns how many bytes the stream took. The caller has ruled out a sink. */
size_t writeBytes(struct Stream *stream, const char *from, size_t size) SHARED(writeBytes);

INLINE size_t unreadCount(const struct Stream *stream) {
  return stream->file._IO_read_end - stream->file._IO_read_ptr;
}

INLINE size_t unwrittenCount(const struct Stream *stream) {
  return stream->file._IO_write_ptr - stream->file._IO_write_base;
}

/* Whether there is a byte at _IO_read_ptr, after reading more if need be. */
INLINE bool hasInput(struct Stream *stream) {
  return stream->file._IO_read_ptr < stream->file._IO_read_end || refill(stream);
}

INLINE bool leadsToSink(const struct Stream *stream) {
  int descriptor = stream->file._fileno;
  if ((stream->file._flags & kNoWrites) | stream->custom)
    return false;
  return isFirstSink(descriptor) || isSink(descriptor);
}

/* Whether output is thrown away. If so, it counts as written. Nothing that this reads depends on
 * earlier output, so paths that differ only in what they printed can be pruned alike. */
INLINE bool sinks(struct Stream *stream) {
  if (!leadsToSink(stream))
    return false;
  stream->sank = !(stream->file._flags & kUnbuffered);
  return true;
}

/* The same, for the models of C++ streams. */
bool discardsOutput(FILE *file) SHARED(discardsOutput);

/* Names the variant of an output function that the driver binds where only failure matters. */
#define UNCOUNTED(name) __asm__("__coppice_model_" #name ".uncounted")

#endif
