/* descriptor.h: which descriptors the models serve themselves.
 *
 * The kernel hands out all numbers from 3 up, so they agree with a replay and with opaque code: a
 * modelled descriptor holds its number with a real placeholder. The real 0, 1 and 2 are never
 * touched, so a path can close or replace its own without a system call. */
#ifndef COPPICE_LIBC_IO_DESCRIPTOR_H
#define COPPICE_LIBC_IO_DESCRIPTOR_H

#include "runtime/libc/io/file.h"

#include <fcntl.h>
#include <unistd.h>

/* What duplicates of a descriptor share. Without a file it is a sink, which acts as /dev/null:
 * stdout and stderr start as sinks. */
struct OpenFile {
  struct File *file;
  size_t position; /* May be symbolic. */
  int flags;
  unsigned references;
};

INLINE bool canRead(int flags) { return (flags & O_ACCMODE) != O_WRONLY; }
INLINE bool canWrite(int flags) { return (flags & O_ACCMODE) != O_RDONLY; }

/* Null for a descriptor that is real or closed. */
struct OpenFile *modelled(int descriptor) SHARED(modelled);

bool isOpen(int descriptor) SHARED(isOpen);

/* Whether writes to the descriptor succeed and are thrown away. */
bool isSink(int descriptor) SHARED(isSink);

/* Bit n is set while descriptor n is still the sink that it started as. */
extern unsigned firstSinks SHARED(firstSinks);

/* A quick test that implies isSink, for a concrete descriptor. */
INLINE bool isFirstSink(unsigned descriptor) {
  return (descriptor <= STDERR_FILENO) & (firstSinks >> (descriptor & 3));
}

/* The concrete number to give the kernel for a descriptor that is not modelled; -1 if it is known
 * to be closed. */
int realNumber(int descriptor) SHARED(realNumber);

/* Closes the placeholders of closed descriptors. Call it before the kernel makes a new one. */
void freeClosedNumbers(void) SHARED(freeClosedNumbers);

/* Each returns the program's new descriptor, or -1. `real` is the result of a system call. */
int openModelled(struct File *file, int flags) SHARED(openModelled);
int adoptReal(int real) SHARED(adoptReal);

#endif
