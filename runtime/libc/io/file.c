/* file.c: the contents and the status of files in memory. */
#include "runtime/libc/io/file.h"
#include "runtime/libc/fixed_values.h"
#include "runtime/libc/heap.h"

DECLARE_NATIVE(stat);

/* Serial numbers: A to Z, then stdin, then the temporary files. */
enum { kLetters = 26, kStdinSerial = kLetters + 1 };
enum { kLargestFile = 1 << 26, kSectorSize = 512 };

/* Far above the inode numbers of real files. */
static const ino_t kFirstInode = (ino_t)1 << 62;

static struct stat workFolder, nullDevice;

/* Done before the snapshot, so that no path pays for it. */
__attribute__((constructor(101))) static void lookAround(void) {
  NATIVE(stat)(".", &workFolder);
  NATIVE(stat)("/dev/null", &nullDevice);
}

bool isWorkFolder(const struct stat *status) {
  return status->st_dev == workFolder.st_dev && status->st_ino == workFolder.st_ino;
}

struct File *standardInput(void) {
  static struct File file;
  if (file.serial == 0)
    file = (struct File){.size = __coppice_settings()->stdin_size, .serial = kStdinSerial};
  return &file;
}

struct File *symbolicFile(char letter) {
  static struct File files[kLetters];
  unsigned index = letter - 'A';
  if (index >= kLetters || index >= __coppice_settings()->file_count)
    return NULL;
  struct File *file = &files[index];
  if (file->serial == 0)
    *file = (struct File){.size = __coppice_settings()->file_size, .serial = index + 1};
  return file->unlinked ? NULL : file;
}

struct File *temporaryFile(void) {
  static unsigned count;
  struct File *file = allocateForGood(sizeof *file);
  *file = (struct File){.serial = kStdinSerial + ++count, .unlinked = true};
  return file;
}

unsigned char *contentsOf(struct File *file) {
  if (file->bytes || file->size == 0)
    return file->bytes;
  file->capacity = file->size;
  file->bytes = __coppice_allocate(file->size, 1, false);
  char name[] = "A_data";
  name[0] = (char)('A' + file->serial - 1);
  __coppice_input(file->bytes, file->size, file->serial == kStdinSerial ? "stdin" : name);
  return file->bytes;
}

bool resizeFile(struct File *file, size_t size) {
  if (size > kLargestFile) {
    narrowSearch("a symbolic file grew past 64 MiB");
    errno = EFBIG;
    return false;
  }
  size = __coppice_enumerate(size);
  if (size != 0)
    contentsOf(file);
  if (size > file->capacity) {
    file->capacity = size > 2 * file->capacity ? size : 2 * file->capacity;
    unsigned char *grown = __coppice_allocate(file->capacity, 1, false);
    if (file->bytes) {
      __builtin_memcpy(grown, file->bytes, file->size);
      __coppice_free(file->bytes);
    }
    file->bytes = grown;
  }
  if (size > file->size)
    __builtin_memset(file->bytes + file->size, 0, size - file->size);
  file->size = size;
  return true;
}

void describeFile(const struct File *file, struct stat *status) {
  if (!file) {
    *status = nullDevice;
    return;
  }
  const struct timespec time = {.tv_sec = COPPICE_FIXED_TIME};
  const size_t blocks = (file->size + kBlockSize - 1) / kBlockSize;
  *status = (struct stat){
      .st_dev = workFolder.st_dev,
      .st_ino = kFirstInode + file->serial,
      .st_nlink = !file->unlinked,
      .st_mode = S_IFREG | (file->serial > kStdinSerial ? 0600 : 0644),
      .st_uid = workFolder.st_uid,
      .st_gid = workFolder.st_gid,
      .st_size = (off_t)file->size,
      .st_blksize = kBlockSize,
      .st_blocks = (blkcnt_t)(blocks * (kBlockSize / kSectorSize)),
      .st_atim = time,
      .st_mtim = time,
      .st_ctim = time,
  };
}
