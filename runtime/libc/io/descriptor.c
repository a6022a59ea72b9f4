/* descriptor.c: the table of descriptors, and the calls that copy, close and configure them. */
#include "runtime/libc/io/descriptor.h"

#include <limits.h>
#include <stdarg.h>
#include <unistd.h>

DECLARE_NATIVE(close);
DECLARE_NATIVE(dup3);
DECLARE_NATIVE(fcntl);
DECLARE_NATIVE(open);

enum { kStandardCount = 3 };

/* A real file behind a standard descriptor is kept from here up, out of the program's way. */
enum { kFirstHidden = 100 };

enum { kLargeFile = 0100000 }; /* The kernel adds it to the flags of every file. */
enum { kChangeableFlags = O_APPEND | O_NONBLOCK };

struct Entry {
  int number;
  int real; /* Stands behind a standard descriptor whose `open` is null; -1 once closed. */
  bool closeOnExec;
  struct OpenFile *open;
  struct Entry *next;
};

/* Their extra reference keeps them from being freed. */
static struct OpenFile standardFiles[kStandardCount] = {{.flags = O_RDONLY, .references = 2},
                                                        {.flags = O_RDWR, .references = 2},
                                                        {.flags = O_RDWR, .references = 2}};
static struct Entry standard[kStandardCount] = {
    {.number = 0, .real = -1, .open = &standardFiles[0], .next = &standard[1]},
    {.number = 1, .real = -1, .open = &standardFiles[1], .next = &standard[2]},
    {.number = 2, .real = -1, .open = &standardFiles[2]}};

unsigned firstSinks = 1 << STDOUT_FILENO | 1 << STDERR_FILENO;

INLINE struct Entry *find(int number) {
  if (number == STDIN_FILENO)
    return &standard[STDIN_FILENO];
  if (number == STDOUT_FILENO)
    return &standard[STDOUT_FILENO];
  struct Entry *entry = &standard[STDERR_FILENO];
  while (entry && entry->number != number)
    entry = entry->next;
  return entry;
}

INLINE bool isClosed(const struct Entry *entry) { return !entry->open && entry->real < 0; }

struct OpenFile *modelled(int descriptor) {
  struct Entry *entry = find(descriptor);
  if (!entry)
    return NULL;
  if (entry->open == &standardFiles[0] && !standardFiles[0].file)
    standardFiles[0].file = standardInput();
  return entry->open;
}

bool isSink(int descriptor) {
  const struct OpenFile *open = modelled(descriptor);
  return open && !open->file && canWrite(open->flags);
}

int realNumber(int descriptor) {
  struct Entry *entry = find(descriptor);
  if (entry)
    return entry->real;
  if (descriptor < 0)
    return -1;
  return (int)__coppice_pin(descriptor);
}

bool isOpen(int descriptor) {
  return modelled(descriptor) || NATIVE(fcntl)(realNumber(descriptor), F_GETFD) >= 0;
}

static void release(struct Entry *entry) {
  if (entry->number < kStandardCount)
    firstSinks &= ~(1U << entry->number);
  if (entry->open && --entry->open->references == 0)
    __coppice_free(entry->open);
  if (entry->real >= 0)
    NATIVE(close)(entry->real);
  entry->open = NULL;
  entry->real = -1;
}

/* Leaves a number from 3 up to the kernel. */
static void forget(int number) {
  for (struct Entry **link = &standard[kStandardCount - 1].next; *link; link = &(*link)->next) {
    struct Entry *entry = *link;
    if (entry->number == number) {
      release(entry);
      *link = entry->next;
      return __coppice_free(entry);
    }
  }
}

void freeClosedNumbers(void) {
  for (struct Entry *entry = standard[kStandardCount - 1].next, *next; entry; entry = next) {
    next = entry->next;
    if (isClosed(entry)) {
      NATIVE(close)(entry->number);
      forget(entry->number);
    }
  }
}

/* The number must be free in the table, and held by a placeholder unless it is a standard one. */
static int install(int number, struct OpenFile *open, int real, bool closeOnExec) {
  struct Entry *entry = find(number);
  if (!entry) {
    entry = __coppice_allocate(sizeof *entry, _Alignof(struct Entry), false);
    entry->next = standard[kStandardCount - 1].next;
    standard[kStandardCount - 1].next = entry;
  }
  *entry = (struct Entry){number, real, closeOnExec, open, entry->next};
  if (open)
    open->references++;
  return number;
}

/* The least closed number in the table from `lowest` up to `highest`, or -1. */
static int closedNumber(int lowest, int highest) {
  int least = -1;
  for (const struct Entry *entry = standard; entry; entry = entry->next)
    if (isClosed(entry) && entry->number >= lowest && entry->number <= highest)
      highest = least = entry->number;
  return least;
}

static int closedStandard(int lowest) { return closedNumber(lowest, STDERR_FILENO); }

/* Any use of it fails, which tells the executor that opaque code wanted a symbolic file. */
static int newPlaceholder(void) { return NATIVE(open)("/dev/null", O_PATH); }

static int reserveNumber(int lowest) {
  int number = closedNumber(lowest, INT_MAX);
  if (number >= 0)
    return number;
  int placeholder = newPlaceholder();
  if (placeholder < 0 || placeholder >= lowest)
    return placeholder;
  number = NATIVE(fcntl)(placeholder, F_DUPFD, lowest);
  NATIVE(close)(placeholder);
  return number;
}

int openModelled(struct File *file, int flags) {
  int number = reserveNumber(0);
  if (number < 0)
    return -1;
  struct OpenFile *open = __coppice_allocate(sizeof *open, _Alignof(struct OpenFile), false);
  *open = (struct OpenFile){.file = file, .flags = flags & (O_ACCMODE | kChangeableFlags)};
  return install(number, open, -1, flags & O_CLOEXEC);
}

static int copyModelled(struct OpenFile *open, int to, bool closeOnExec) {
  struct Entry *old = find(to);
  if (old) {
    release(old);
  } else {
    NATIVE(close)(to);
    int placeholder = newPlaceholder();
    int number = placeholder == to ? to : NATIVE(fcntl)(placeholder, F_DUPFD, to);
    if (placeholder != to)
      NATIVE(close)(placeholder);
    if (number < 0)
      return failWith(EBADF);
  }
  return install(to, open, -1, closeOnExec);
}

static int copyReal(int real, int to, bool closeOnExec) {
  if (to >= kStandardCount) {
    if (NATIVE(dup3)(real, to, closeOnExec ? O_CLOEXEC : 0) < 0)
      return -1;
    forget(to);
    return to;
  }
  int hidden = NATIVE(fcntl)(real, F_DUPFD, kFirstHidden);
  if (hidden < 0)
    return -1;
  release(&standard[to]);
  return install(to, NULL, hidden, closeOnExec);
}

int adoptReal(int real) {
  forget(real); /* Opaque code may have closed a placeholder. */
  int number = closedStandard(0);
  if (real < 0 || number < 0)
    return real;
  number = copyReal(real, number, NATIVE(fcntl)(real, F_GETFD) & FD_CLOEXEC);
  NATIVE(close)(real);
  return number;
}

/* A placeholder outlives its descriptor: it may be older than the snapshot, and closing it would
 * then cost a new process for each path. */
int MODEL(close)(int descriptor) {
  struct Entry *entry = find(descriptor);
  if (!entry)
    return NATIVE(close)(realNumber(descriptor));
  if (isClosed(entry))
    return failWith(EBADF);
  release(entry);
  return 0;
}

static int duplicate(int descriptor, int lowest, bool closeOnExec) {
  struct OpenFile *open = modelled(descriptor);
  if (lowest < 0)
    return failWith(EINVAL);
  if (open) {
    int number = reserveNumber(lowest);
    return number < 0 ? -1 : install(number, open, -1, closeOnExec);
  }
  int number = closedStandard(lowest);
  if (number >= 0)
    return copyReal(realNumber(descriptor), number, closeOnExec);
  freeClosedNumbers();
  return NATIVE(fcntl)(realNumber(descriptor), closeOnExec ? F_DUPFD_CLOEXEC : F_DUPFD, lowest);
}

int MODEL(dup)(int descriptor) { return duplicate(descriptor, 0, false); }

int MODEL(dup3)(int from, int to, int flags) {
  if (from == to || (flags & ~O_CLOEXEC))
    return failWith(EINVAL);
  if (to < 0)
    return failWith(EBADF);
  to = (int)__coppice_pin(to);
  struct OpenFile *open = modelled(from);
  return open ? copyModelled(open, to, flags != 0) : copyReal(realNumber(from), to, flags != 0);
}

int MODEL(dup2)(int from, int to) {
  if (from != to)
    return MODEL(dup3)(from, to, 0);
  return isOpen(from) ? to : -1;
}

static int controlModelled(struct OpenFile *open, int command, intptr_t argument) {
  switch (command) {
  case F_GETFL: return open->flags | kLargeFile;
  case F_SETFL:
    open->flags = (open->flags & ~kChangeableFlags) | ((int)argument & kChangeableFlags);
    return 0;
  case F_GETLK: ((struct flock *)argument)->l_type = F_UNLCK; return 0;
  case F_GETPIPE_SZ: return failWith(EBADF);
  default: return failWith(EPERM); /* As confinement answers. */
  }
}

int MODEL(fcntl)(int descriptor, int command, ...) {
  va_list arguments;
  va_start(arguments, command);
  intptr_t argument = 0;
  if (command != F_GETFD && command != F_GETFL && command != F_GETPIPE_SZ)
    argument = va_arg(arguments, intptr_t);
  va_end(arguments);

  if (command == F_DUPFD || command == F_DUPFD_CLOEXEC)
    return duplicate(descriptor, (int)__coppice_pin((int)argument), command == F_DUPFD_CLOEXEC);
  struct Entry *entry = find(descriptor);
  if (!entry)
    return NATIVE(fcntl)(realNumber(descriptor), command, argument);
  if (isClosed(entry))
    return failWith(EBADF);
  if (command == F_GETFD)
    return entry->closeOnExec;
  if (command == F_SETFD) {
    entry->closeOnExec = argument & FD_CLOEXEC;
    return 0;
  }
  return entry->open ? controlModelled(entry->open, command, argument)
                     : NATIVE(fcntl)(entry->real, command, argument);
}
MODEL_ALIAS(fcntl64, fcntl);
