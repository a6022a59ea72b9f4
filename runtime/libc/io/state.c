/* state.c: a stream's position, flags and buffering, with the calls of <stdio_ext.h>. */
#include "runtime/libc/io/stream.h"

#include <stdio_ext.h>

static bool noteFailedFlush(struct Stream *stream, void *failed) {
  if (!flushOutput(stream))
    *(bool *)failed = true;
  return false;
}

/* On input it gives the unread bytes back to the descriptor, if that can seek. */
int MODEL(fflush)(FILE *file) {
  if (!file) {
    bool failed = false;
    findStream(noteFailedFlush, &failed);
    return failed ? EOF : 0;
  }
  struct Stream *stream = streamOf(file);
  if (unreadCount(stream) == 0)
    return flushOutput(stream) ? 0 : EOF;
  if (seekBehind(stream, -(off_t)unreadCount(stream), SEEK_CUR) < 0)
    return errno == ESPIPE ? 0 : EOF;
  emptyBuffer(stream);
  return 0;
}
MODEL_ALIAS(fflush_unlocked, fflush);

int MODEL(fseeko)(FILE *file, off_t offset, int whence) {
  struct Stream *stream = streamOf(file);
  if (!inRange(whence, SEEK_SET, SEEK_END))
    return failWith(EINVAL);
  if (!flushOutput(stream))
    return -1;
  if (whence == SEEK_CUR)
    offset -= (off_t)unreadCount(stream);
  if (seekBehind(stream, offset, whence) == -1)
    return -1;
  emptyBuffer(stream);
  stream->file._flags &= ~kAtEnd;
  return 0;
}
MODEL_ALIAS(fseek, fseeko);
MODEL_ALIAS(fseeko64, fseeko);

off_t MODEL(ftello)(FILE *file) {
  struct Stream *stream = streamOf(file);
  bool appends = unwrittenCount(stream) != 0 && (stream->file._flags & kAppending);
  off_t position = seekBehind(stream, 0, appends ? SEEK_END : SEEK_CUR);
  if (position == -1)
    return -1;
  if ((size_t)position < unreadCount(stream))
    return failWith(EINVAL);
  return position + (off_t)unwrittenCount(stream) - (off_t)unreadCount(stream);
}
MODEL_ALIAS(ftell, ftello);
MODEL_ALIAS(ftello64, ftello);

int MODEL(fgetpos)(FILE *file, fpos_t *position) {
  off_t offset = MODEL(ftello)(file);
  if (offset == -1)
    return -1;
  position->__pos = offset;
  return 0;
}
MODEL_ALIAS(fgetpos64, fgetpos);

int MODEL(fsetpos)(FILE *file, const fpos_t *position) {
  return MODEL(fseeko)(file, position->__pos, SEEK_SET);
}
MODEL_ALIAS(fsetpos64, fsetpos);

INLINE bool hasFlag(FILE *file, int flags) { return (streamOf(file)->file._flags & flags) != 0; }

int MODEL(feof)(FILE *file) { return hasFlag(file, kAtEnd); }
MODEL_ALIAS(feof_unlocked, feof);

int MODEL(ferror)(FILE *file) { return hasFlag(file, kFailed); }
MODEL_ALIAS(ferror_unlocked, ferror);

void MODEL(clearerr)(FILE *file) { streamOf(file)->file._flags &= ~(kAtEnd | kFailed); }
MODEL_ALIAS(clearerr_unlocked, clearerr);

void MODEL(rewind)(FILE *file) {
  MODEL(fseeko)(file, 0, SEEK_SET);
  MODEL(clearerr)(file);
}

int MODEL(fileno)(FILE *file) {
  int descriptor = streamOf(file)->file._fileno;
  return descriptor < 0 ? failWith(EBADF) : descriptor;
}
MODEL_ALIAS(fileno_unlocked, fileno);

/* The program's buffer is left unused. */
int MODEL(setvbuf)(FILE *file, UNUSED char *buffer, int mode, UNUSED size_t size) {
  struct Stream *stream = streamOf(file);
  if (!inRange(mode, _IOFBF, _IONBF) || MODEL(fflush)(file) != 0)
    return EOF;
  stream->file._flags &= ~(kUnbuffered | kLineBuffered);
  if (mode != _IOFBF)
    stream->file._flags |= mode == _IONBF ? kUnbuffered : kLineBuffered;
  if (unreadCount(stream) == 0)
    freeBuffer(stream);
  return 0;
}

void MODEL(setbuffer)(FILE *file, char *buffer, size_t size) {
  MODEL(setvbuf)(file, buffer, buffer ? _IOFBF : _IONBF, size);
}

void MODEL(setbuf)(FILE *file, char *buffer) { MODEL(setbuffer)(file, buffer, BUFSIZ); }
void MODEL(setlinebuf)(FILE *file) { MODEL(setvbuf)(file, NULL, _IOLBF, 0); }

/* There is one thread. */
void MODEL(flockfile)(FILE *file) { streamOf(file); }
MODEL_ALIAS(funlockfile, flockfile);

int MODEL(ftrylockfile)(FILE *file) {
  MODEL(flockfile)(file);
  return 0;
}

int MODEL(__fsetlocking)(FILE *file, int type) {
  int before = hasFlag(file, _IO_USER_LOCK) ? FSETLOCKING_BYCALLER : FSETLOCKING_INTERNAL;
  if (type != FSETLOCKING_QUERY)
    streamOf(file)->file._flags &= ~_IO_USER_LOCK;
  if (type == FSETLOCKING_BYCALLER)
    streamOf(file)->file._flags |= _IO_USER_LOCK;
  return before;
}

/* Output to a sink is not counted, so all of it passes for one byte. */
size_t MODEL(__fpending)(FILE *file) {
  struct Stream *stream = streamOf(file);
  return unwrittenCount(stream) + stream->sank;
}

void MODEL(__fpurge)(FILE *file) {
  struct Stream *stream = streamOf(file);
  stream->sank = false;
  emptyBuffer(stream);
}

int MODEL(__freadable)(FILE *file) { return !hasFlag(file, kNoReads); }
int MODEL(__fwritable)(FILE *file) { return !hasFlag(file, kNoWrites); }
int MODEL(__fwriting)(FILE *file) { return streamOf(file)->file._flags & (kNoReads | kWriting); }
int MODEL(__flbf)(FILE *file) { return streamOf(file)->file._flags & kLineBuffered; }

int MODEL(__freading)(FILE *file) {
  file = &streamOf(file)->file;
  int flags = file->_flags;
  return (flags & kNoWrites) || (!(flags & (kNoReads | kWriting)) && file->_IO_read_base);
}

size_t MODEL(__fbufsize)(FILE *file) {
  if (!streamOf(file)->file._IO_buf_base)
    return 0;
  return hasFlag(file, kUnbuffered) ? 1 : kBlockSize;
}
