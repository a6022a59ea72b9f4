/* errno.c: errno and its messages.
 * Models and native code share the one real errno. */
#include "runtime/libc/model.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

DECLARE_NATIVE(__errno_location) __attribute__((const));
DECLARE_NATIVE(strerrordesc_np);

enum { kLastNumber = EHWPOISON };

int *MODEL(__errno_location)(void) { return NATIVE(__errno_location)(); }

static char *knownMessage(int number) {
  if (!inRange(number, 0, kLastNumber))
    return NULL;
  return (char *)NATIVE(strerrordesc_np)((int)__coppice_enumerate(number));
}

char *MODEL(strerror_r)(int number, char *buffer, size_t size) {
  char *message = knownMessage(number);
  if (message)
    return message;
  snprintf(buffer, size, "Unknown error %d", number);
  return buffer;
}

char *MODEL(strerror)(int number) {
  static char buffer[sizeof "Unknown error -2147483648"];
  return MODEL(strerror_r)(number, buffer, sizeof buffer);
}

int MODEL(__xpg_strerror_r)(int number, char *buffer, size_t size) {
  char *message = MODEL(strerror_r)(number, buffer, size);
  if (message == buffer)
    return EINVAL;
  snprintf(buffer, size, "%s", message);
  return strlen(message) < size ? 0 : ERANGE;
}
