/* name.c: turns a symbolic file name into a concrete one, a component at a time.
 *
 * A symbolic component is ".", "..", a symbolic file, something else that exists, or nothing. Each
 * is one side, and only the fourth is a loss. So the names that exist nowhere share a path. */
#include "runtime/libc/io/name.h"
#include "runtime/libc/text.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

DECLARE_NATIVE(close);
DECLARE_NATIVE(fstatat);
DECLARE_NATIVE(getdents64);
DECLARE_NATIVE(openat);

/* Past this many symbolic slashes and dots, a name is pinned: there is no end to "/././/". */
enum { kMostDetours = 4 };

static bool mayHaveMoved, mayHaveCreated;

void noteMove(void) { mayHaveMoved = true; }

static bool fail(int number) {
  errno = number;
  return false;
}

/* Whether the first `length` bytes of the path name the folder that holds the symbolic files. */
static bool leadsToWorkFolder(struct Place *place, size_t length) {
  bool stays = length == 0 || place->path[0] != '/';
  for (size_t i = 0; i < length; i++)
    stays &= place->path[i] == '/' || (place->path[i] == '.' && place->path[i + 1] == '/');
  if (stays && place->folder == AT_FDCWD && !mayHaveMoved)
    return true;
  struct stat status;
  char cut = place->path[length];
  place->path[length] = '\0';
  int savedErrno = errno;
  bool found = NATIVE(fstatat)(place->folder, place->path, &status, AT_EMPTY_PATH) == 0;
  errno = savedErrno;
  place->path[length] = cut;
  return found && isWorkFolder(&status);
}

/* Looks for a symbolic file among the components of the concrete path. */
static bool findFile(struct Place *place) {
  const char *path = place->path;
  for (size_t i = 0; path[i]; i++) {
    if ((i != 0 && path[i - 1] != '/') || (path[i + 1] != '/' && path[i + 1] != '\0'))
      continue;
    struct File *file = symbolicFile(path[i]);
    if (file && leadsToWorkFolder(place, i)) {
      place->file = file;
      return path[i + 1] == '\0' || fail(ENOTDIR);
    }
  }
  return true;
}

/* Whether the component at `text` is `word`, without a branch. */
static bool spells(const unsigned char *text, const char *word) {
  size_t length = strlen(word);
  if (length >= __coppice_capacity_left(text))
    return false;
  unsigned char after = __coppice_byte_at(text + length);
  bool equal = (after == '\0') | (after == '/');
  for (size_t i = 0; i < length; i++)
    equal &= __coppice_byte_at(text + i) == (unsigned char)word[i];
  return equal;
}

/* Whether the folder that the path names so far has an entry of this name; if not, sets errno. */
static bool isListed(const struct Place *place, const unsigned char *text) {
  int folder = NATIVE(openat)(place->folder, place->path[0] ? place->path : ".", O_DIRECTORY);
  if (folder < 0)
    return errno == EACCES; /* It may be searchable all the same. */
  bool listed = false;
  _Alignas(struct dirent64) char entries[kBlockSize];
  for (ssize_t size; (size = NATIVE(getdents64)(folder, entries, sizeof entries)) > 0;)
    for (ssize_t at = 0; at < size; at += ((struct dirent64 *)(entries + at))->d_reclen)
      listed |= spells(text, ((struct dirent64 *)(entries + at))->d_name);
  NATIVE(close)(folder);
  return listed || fail(ENOENT);
}

struct Walk {
  struct Place *place;
  const unsigned char *text;
  size_t length; /* Of the concrete path so far, which is kept terminated. */
};

static bool append(struct Walk *walk, unsigned char byte) {
  if (walk->length + 1 == PATH_MAX)
    return fail(ENAMETOOLONG);
  walk->place->path[walk->length++] = (char)byte;
  walk->place->path[walk->length] = '\0';
  walk->text++;
  return true;
}

static bool takeWord(struct Walk *walk, const char *word) {
  if (!spells(walk->text, word))
    return false;
  while (*word && append(walk, *word))
    word++;
  return true;
}

static bool takeSymbolicFile(struct Walk *walk) {
  for (char name[] = "A"; name[0] <= 'Z'; name[0]++)
    if (symbolicFile(name[0]) && takeWord(walk, name))
      return true;
  return false;
}

static bool pinRest(struct Walk *walk) {
  narrowSearch("a symbolic file name was pinned");
  for (unsigned char byte; (byte = __coppice_pin(*walk->text));)
    if (!append(walk, byte))
      return false;
  return true;
}

static bool takeSymbolicComponent(struct Walk *walk, enum Intent intent) {
  if (!findFile(walk->place))
    return false;
  if (takeWord(walk, ".") || takeWord(walk, ".."))
    return true;
  bool atWork = leadsToWorkFolder(walk->place, walk->length);
  if (atWork && takeSymbolicFile(walk))
    return true;
  if (intent == kCreating)
    return pinRest(walk);
  if (__coppice_capacity_left(walk->text) > NAME_MAX + 1 &&
      __coppice_string_length((const char *)walk->text, NAME_MAX + 1) > NAME_MAX)
    return pinRest(walk);
  if (atWork && !mayHaveCreated)
    return fail(ENOENT);
  return isListed(walk->place, walk->text) && pinRest(walk);
}

/* Whether the component, with the byte that ends it, is concrete. */
static bool isConcrete(const unsigned char *text) {
  for (; !__coppice_is_symbolic(*text); text++)
    if (*text == '/' || *text == '\0')
      return true;
  return false;
}

static bool walkName(struct Walk *walk, enum Intent intent) {
  for (unsigned detours = 0; *walk->text;) {
    if (isConcrete(walk->text) && *walk->text != '/') {
      while (*walk->text && *walk->text != '/')
        if (!append(walk, *walk->text))
          return false;
      continue;
    }
    detours += __coppice_is_symbolic(*walk->text) != 0;
    if (detours > kMostDetours)
      return pinRest(walk);
    if (!(*walk->text == '/' ? append(walk, '/') : takeSymbolicComponent(walk, intent)))
      return false;
    if (walk->length + 1 == PATH_MAX && *walk->text)
      return fail(ENAMETOOLONG);
  }
  return true;
}

bool findPlace(struct Place *place, int folder, const char *name, enum Intent intent) {
  if (!name)
    return fail(EFAULT);
  place->file = NULL;
  place->folder = folder == AT_FDCWD ? AT_FDCWD : realNumber(folder);
  place->path[0] = '\0';
  struct Walk walk = {place, settle(name), 0};
  __coppice_string_length((const char *)walk.text, SIZE_MAX);
  if (!walkName(&walk, intent))
    return false;
  if (walk.length == 0)
    return fail(ENOENT);
  if (place->path[0] != '/' && folder != AT_FDCWD && modelled(folder))
    return fail(ENOTDIR);
  if (!findFile(place))
    return false;
  mayHaveCreated |= intent == kCreating && !place->file;
  return true;
}

/* The descriptor that a name such as /dev/stdin stands for, or -1. */
static int descriptorNamed(const char *path) {
  static const char *const kStandard[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
  static const char *const kFolders[] = {"/dev/fd/", "/proc/self/fd/"};
  if (path[0] != '/')
    return -1;
  for (int i = 0; i < 3; i++)
    if (strcmp(path, kStandard[i]) == 0)
      return i;
  for (int i = 0; i < 2; i++) {
    const char *digits = path + strlen(kFolders[i]);
    if (strncmp(path, kFolders[i], digits - path) == 0 && *digits &&
        digits[strspn(digits, "0123456789")] == '\0')
      return atoi(digits);
  }
  return -1;
}

struct OpenFile *modelledAt(const struct Place *place) {
  return modelled(descriptorNamed(place->path));
}
