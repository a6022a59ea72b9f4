/* buffer.c: a stream's one buffer, which holds either unread input or unwritten output.
 * It reads ahead and holds back as glibc's does, since a program can see that on the descriptor. */
#include "runtime/libc/io/stream.h"

int NATIVE(__underflow)(FILE *file);

enum { kPushBackRoom = 16 };

static bool fail(struct Stream *stream, int number) {
  stream->file._flags |= kFailed;
  errno = number;
  return false;
}

void emptyBuffer(struct Stream *stream) {
  FILE *file = &stream->file;
  file->_IO_read_base = file->_IO_read_ptr = file->_IO_read_end = file->_IO_buf_base;
  file->_IO_write_base = file->_IO_write_ptr = file->_IO_write_end = file->_IO_buf_base;
  file->_flags &= ~kWriting;
}

void freeBuffer(struct Stream *stream) {
  if (stream->storage)
    __coppice_free(stream->storage);
  stream->storage = stream->file._IO_buf_base = stream->file._IO_buf_end = NULL;
  emptyBuffer(stream);
}

static void useStorage(struct Stream *stream, char *storage, size_t size) {
  freeBuffer(stream);
  stream->storage = stream->file._IO_buf_base = storage;
  stream->file._IO_buf_end = storage + size;
  stream->file._flags |= kBufferNotOwned;
  emptyBuffer(stream);
}

/* A short file gets a short buffer, which leaves less memory to restore after each path. */
static size_t bufferSize(const struct Stream *stream) {
  if (stream->file._flags & kUnbuffered)
    return 1;
  if (stream->custom)
    return BUFSIZ;
  const struct OpenFile *open = modelled(stream->file._fileno);
  if ((stream->file._flags & kNoWrites) && open && open->file && open->file->size < kBlockSize)
    return open->file->size + 1;
  return kBlockSize;
}

static void ensureBuffer(struct Stream *stream) {
  if (stream->file._IO_buf_base)
    return;
  size_t size = bufferSize(stream);
  useStorage(stream, __coppice_allocate(size, 1, false), size);
}

static size_t writeAll(struct Stream *stream, const char *from, size_t size) {
  size_t done = 0;
  while (done < size) {
    ssize_t count = writeBehind(stream, from + done, size - done);
    if (count > 0)
      done += count;
    if (count <= 0 || (stream->custom && done < size)) {
      stream->file._flags |= kFailed;
      break;
    }
  }
  return done;
}

bool flushOutput(struct Stream *stream) {
  /* In this order, the usual flush does not depend on whether anything was printed. */
  bool lost = !isFirstSink(stream->file._fileno) && stream->sank && !isOpen(stream->file._fileno);
  stream->sank = false;
  if (lost)
    return fail(stream, EBADF);
  size_t size = unwrittenCount(stream);
  if (size == 0)
    return true;
  stream->file._IO_write_ptr = stream->file._IO_write_base;
  return writeAll(stream, stream->file._IO_write_base, size) == size;
}

bool refill(struct Stream *stream) {
  FILE *file = &stream->file;
  if (file->_flags & kInBackup) /* Opaque code pushed bytes back. */
    return NATIVE(__underflow)(file) != EOF;
  if ((file->_flags & kWriting) && !flushOutput(stream))
    return false;
  if (file->_flags & kAtEnd)
    return false;
  if (file->_flags & kNoReads)
    return fail(stream, EBADF);
  ensureBuffer(stream);
  emptyBuffer(stream);
  size_t size = file->_flags & kUnbuffered ? 1 : file->_IO_buf_end - file->_IO_buf_base;
  ssize_t count = readBehind(stream, file->_IO_buf_base, size);
  if (count <= 0) {
    file->_flags |= count == 0 ? kAtEnd : kFailed;
    return false;
  }
  file->_IO_read_end += count;
  return true;
}

/* The byte overwrites the one before it, so the two need not be compared. That is safe because no
 * seek reuses the buffer. */
void pushBack(struct Stream *stream, unsigned char byte) {
  FILE *file = &stream->file;
  if (file->_flags & kWriting) {
    flushOutput(stream);
    emptyBuffer(stream);
  }
  if (file->_IO_read_ptr == file->_IO_read_base) {
    size_t unread = unreadCount(stream), size = unread + kPushBackRoom;
    if (size < bufferSize(stream))
      size = bufferSize(stream);
    char *storage = __coppice_allocate(size, 1, false);
    if (unread != 0)
      __builtin_memcpy(storage + size - unread, file->_IO_read_ptr, unread);
    useStorage(stream, storage, size);
    file->_IO_read_end = storage + size;
    file->_IO_read_ptr = file->_IO_read_end - unread;
  }
  *--file->_IO_read_ptr = (char)byte;
  file->_flags &= ~kAtEnd;
}

static void startWriting(struct Stream *stream) {
  FILE *file = &stream->file;
  if (unreadCount(stream) != 0)
    seekBehind(stream, -(off_t)unreadCount(stream), SEEK_CUR);
  ensureBuffer(stream);
  emptyBuffer(stream);
  file->_flags |= kWriting;
  if (!(file->_flags & (kUnbuffered | kLineBuffered)))
    file->_IO_write_end = file->_IO_buf_end;
}

/* A stream that is buffered by lines writes at once, so that no path splits on a newline. */
size_t writeBytes(struct Stream *stream, const char *from, size_t size) {
  FILE *file = &stream->file;
  size = __coppice_enumerate(size);
  if (size == 0)
    return 0;
  if (file->_flags & kNoWrites)
    return fail(stream, EBADF);
  if (!(file->_flags & kWriting))
    startWriting(stream);
  if (file->_IO_write_ptr + size > file->_IO_write_end) {
    if (!flushOutput(stream))
      return 0;
    if (file->_IO_write_ptr + size > file->_IO_write_end)
      return writeAll(stream, from, size);
  }
  __builtin_memcpy(file->_IO_write_ptr, from, size);
  file->_IO_write_ptr += size;
  return size;
}
