/* folder.c: the calls that change or enter folders. They act on the real scratch folder. */
#include "runtime/libc/io/name.h"

#include <dirent.h>
#include <stdio.h>
#include <unistd.h>

DECLARE_NATIVE(chdir);
DECLARE_NATIVE(fchdir);
DECLARE_NATIVE(linkat);
DECLARE_NATIVE(mkdirat);
DECLARE_NATIVE(mkfifoat);
DECLARE_NATIVE(opendir);
DECLARE_NATIVE(renameat2);
DECLARE_NATIVE(symlinkat);
DECLARE_NATIVE(unlinkat);

/* Finds a place that must be real; `number` is the error for a file in memory. */
static bool findReal(struct Place *place, int folder, const char *name, enum Intent intent,
                     int number) {
  return findPlace(place, folder, name, intent) && (!place->file || failWith(number) == 0);
}

int MODEL(chdir)(const char *name) {
  struct Place place;
  if (!findReal(&place, AT_FDCWD, name, kExisting, ENOTDIR))
    return -1;
  noteMove();
  return NATIVE(chdir)(place.path);
}

int MODEL(fchdir)(int descriptor) {
  if (modelled(descriptor))
    return failWith(ENOTDIR);
  noteMove();
  return NATIVE(fchdir)(realNumber(descriptor));
}

DIR *MODEL(opendir)(const char *name) {
  struct Place place;
  struct stat status;
  if (!findReal(&place, AT_FDCWD, name, kExisting, ENOTDIR))
    return NULL;
  if (__coppice_settings()->file_count != 0 && stat(place.path, &status) == 0 &&
      isWorkFolder(&status))
    narrowSearch("a folder's listing lacks the symbolic files");
  return NATIVE(opendir)(place.path);
}

int MODEL(mkdirat)(int folder, const char *name, mode_t mode) {
  struct Place place;
  if (!findReal(&place, folder, name, kCreating, EEXIST))
    return -1;
  return NATIVE(mkdirat)(place.folder, place.path, mode);
}

int MODEL(mkdir)(const char *name, mode_t mode) { return MODEL(mkdirat)(AT_FDCWD, name, mode); }

int MODEL(mkfifo)(const char *name, mode_t mode) {
  struct Place place;
  if (!findReal(&place, AT_FDCWD, name, kCreating, EEXIST))
    return -1;
  return NATIVE(mkfifoat)(place.folder, place.path, mode);
}

int MODEL(symlinkat)(const char *target, int folder, const char *name) {
  struct Place place;
  if (!findReal(&place, folder, name, kCreating, EEXIST))
    return -1;
  if (__coppice_settings()->file_count != 0)
    narrowSearch("a link cannot lead to a symbolic file");
  return NATIVE(symlinkat)(target, place.folder, place.path);
}

int MODEL(symlink)(const char *target, const char *name) {
  return MODEL(symlinkat)(target, AT_FDCWD, name);
}

int MODEL(unlinkat)(int folder, const char *name, int flags) {
  struct Place place;
  if (!findPlace(&place, folder, name, kExisting))
    return -1;
  if (!place.file)
    return NATIVE(unlinkat)(place.folder, place.path, flags);
  if (flags & AT_REMOVEDIR)
    return failWith(ENOTDIR);
  place.file->unlinked = true;
  return 0;
}

int MODEL(unlink)(const char *name) { return MODEL(unlinkat)(AT_FDCWD, name, 0); }
int MODEL(rmdir)(const char *name) { return MODEL(unlinkat)(AT_FDCWD, name, AT_REMOVEDIR); }

int MODEL(remove)(const char *name) {
  if (MODEL(unlink)(name) == 0)
    return 0;
  return errno == EISDIR ? MODEL(rmdir)(name) : -1;
}

/* Finds the old and the new name of a real file. */
static bool findBoth(struct Place *from, int fromFolder, const char *fromName, struct Place *to,
                     int toFolder, const char *toName) {
  if (!findPlace(from, fromFolder, fromName, kExisting) ||
      !findPlace(to, toFolder, toName, kCreating))
    return false;
  if (!from->file)
    return true;
  narrowSearch("a symbolic file cannot get another name");
  errno = EPERM;
  return false;
}

int MODEL(renameat2)(int fromFolder, const char *fromName, int toFolder, const char *toName,
                     unsigned flags) {
  struct Place from, to;
  if (!findBoth(&from, fromFolder, fromName, &to, toFolder, toName))
    return -1;
  if (to.file && (flags & RENAME_NOREPLACE))
    return failWith(EEXIST);
  if (NATIVE(renameat2)(from.folder, from.path, to.folder, to.path, flags) != 0)
    return -1;
  if (to.file)
    to.file->unlinked = true;
  return 0;
}

int MODEL(renameat)(int fromFolder, const char *fromName, int toFolder, const char *toName) {
  return MODEL(renameat2)(fromFolder, fromName, toFolder, toName, 0);
}

int MODEL(rename)(const char *fromName, const char *toName) {
  return MODEL(renameat2)(AT_FDCWD, fromName, AT_FDCWD, toName, 0);
}

int MODEL(linkat)(int fromFolder, const char *fromName, int toFolder, const char *toName,
                  int flags) {
  struct Place from, to;
  if (!findBoth(&from, fromFolder, fromName, &to, toFolder, toName))
    return -1;
  if (to.file)
    return failWith(EEXIST);
  return NATIVE(linkat)(from.folder, from.path, to.folder, to.path, flags);
}

int MODEL(link)(const char *fromName, const char *toName) {
  return MODEL(linkat)(AT_FDCWD, fromName, AT_FDCWD, toName, 0);
}
