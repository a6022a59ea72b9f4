/* thread.c: locks, one-time initialisation and thread-specific data, for a program's only thread.
 * The real calls would work, but a lock lies beside the data that it guards, and so would bring
 * that within reach of opaque code. */
#include "runtime/libc/model.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>

int MODEL(pthread_mutex_init)(pthread_mutex_t *mutex, const pthread_mutexattr_t *attributes) {
  *mutex = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  if (attributes)
    mutex->__data.__kind = attributes->__align & 3;
  return 0;
}

int MODEL(pthread_mutex_destroy)(pthread_mutex_t *mutex) {
  return mutex->__data.__lock ? EBUSY : 0;
}

/* The fields that are kept up are those that glibc's own calls need. */
int MODEL(pthread_mutex_trylock)(pthread_mutex_t *mutex) {
  if (mutex->__data.__lock && mutex->__data.__kind != PTHREAD_MUTEX_RECURSIVE)
    return EBUSY;
  mutex->__data.__lock = 1;
  mutex->__data.__count++;
  return 0;
}

NORETURN static void waitForEver(void) {
  narrowSearch("the only thread waits for another");
  __coppice_discard();
}

int MODEL(pthread_mutex_lock)(pthread_mutex_t *mutex) {
  if (MODEL(pthread_mutex_trylock)(mutex) == 0)
    return 0;
  if (mutex->__data.__kind == PTHREAD_MUTEX_ERRORCHECK)
    return EDEADLK;
  waitForEver();
}

int MODEL(pthread_mutex_unlock)(pthread_mutex_t *mutex) {
  if (!mutex->__data.__lock)
    return inRange(mutex->__data.__kind, PTHREAD_MUTEX_RECURSIVE, PTHREAD_MUTEX_ERRORCHECK) ? EPERM
                                                                                            : 0;
  if (mutex->__data.__count <= 1)
    mutex->__data.__lock = 0;
  if (mutex->__data.__count != 0)
    mutex->__data.__count--;
  return 0;
}

int MODEL(pthread_cond_init)(pthread_cond_t *condition, UNUSED const pthread_condattr_t *options) {
  *condition = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
  return 0;
}

int MODEL(pthread_cond_signal)(pthread_cond_t *condition) {
  __coppice_check_access(condition, sizeof *condition);
  return 0;
}
MODEL_ALIAS(pthread_cond_broadcast, pthread_cond_signal);
MODEL_ALIAS(pthread_cond_destroy, pthread_cond_signal);

int MODEL(pthread_cond_wait)(UNUSED pthread_cond_t *condition, UNUSED pthread_mutex_t *mutex) {
  waitForEver();
}

int MODEL(pthread_once)(pthread_once_t *state, void (*function)(void)) {
  enum { kDone = 2 }; /* As in glibc. */
  if (*state != kDone)
    function();
  *state = kDone;
  return 0;
}

/* The guards of C++'s static variables: the first byte says that one is initialised. */
int MODEL(__cxa_guard_acquire)(const char *guard) { return !*guard; }
void MODEL(__cxa_guard_release)(char *guard) { *guard = 1; }
void MODEL(__cxa_guard_abort)(UNUSED char *guard) {}

/* Keys are glibc's, so that they differ from those of opaque code. The main thread's values are
 * never destroyed. */
DECLARE_NATIVE(pthread_key_create);
static const void *values[PTHREAD_KEYS_MAX];

int MODEL(pthread_key_create)(pthread_key_t *key, UNUSED void (*destroy)(void *)) {
  pthread_key_t made;
  int failure = NATIVE(pthread_key_create)(&made, NULL);
  if (!failure) {
    values[made] = NULL;
    *key = made;
  }
  return failure;
}

void *MODEL(pthread_getspecific)(pthread_key_t key) {
  return key < PTHREAD_KEYS_MAX ? (void *)values[key] : NULL;
}

int MODEL(pthread_setspecific)(pthread_key_t key, const void *value) {
  if (key >= PTHREAD_KEYS_MAX)
    return EINVAL;
  values[key] = value;
  return 0;
}
