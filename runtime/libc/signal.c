/* signal.c: signal handlers and masks, and the signals that a program sends to itself.
 * All of it is kept here and none in the kernel, which no snapshot could restore and whose handlers
 * belong to the executor. So a handler runs for raise, kill and abort, but not for a real fault. */
#include "runtime/libc/fixed_values.h"
#include "runtime/libc/model.h"

#include <errno.h>
#include <signal.h>

/* glibc keeps two signals for its threads. */
enum { kFirstReserved = 32, kLastReserved = 33 };

static struct sigaction actions[NSIG];
static uint64_t blocked, pending;

static int invalid(void) {
  errno = EINVAL;
  return -1;
}

static bool isSignal(int number) {
  return inRange(number, 1, NSIG - 1) & !inRange(number, kFirstReserved, kLastReserved);
}

static uint64_t bitOf(int number) { return (uint64_t)1 << (number - 1); }

static uint64_t unblockable(void) { return bitOf(SIGKILL) | bitOf(SIGSTOP); }

static void actByDefault(int number) {
  switch (number) {
  case SIGCHLD:
  case SIGCONT:
  case SIGURG:
  case SIGWINCH: return;
  case SIGSTOP:
  case SIGTSTP:
  case SIGTTIN:
  case SIGTTOU: narrowSearch("the program stopped itself with a signal"); __coppice_discard();
  case SIGABRT: __coppice_fault(coppice_fault_Abort);
  default: __coppice_fault(coppice_fault_Crash);
  }
}

static void setMask(uint64_t mask);

static void deliver(int number) {
  struct sigaction action = actions[number];
  if (action.sa_handler == SIG_IGN)
    return;
  if (action.sa_handler == SIG_DFL) {
    actByDefault(number);
    return;
  }
  if (action.sa_flags & SA_RESETHAND)
    actions[number].sa_handler = SIG_DFL;
  uint64_t before = blocked;
  blocked |= action.sa_mask.__val[0] | (action.sa_flags & SA_NODEFER ? 0 : bitOf(number));
  if (action.sa_flags & SA_SIGINFO) {
    siginfo_t information = {.si_signo = number, .si_code = SI_TKILL};
    ucontext_t context = {0};
    action.sa_sigaction(number, &information, &context);
  } else {
    action.sa_handler(number);
  }
  setMask(before);
}

static void setMask(uint64_t mask) {
  blocked = mask & ~unblockable();
  for (int number = 1; (pending & ~blocked) && number < NSIG; number++)
    if (pending & ~blocked & bitOf(number)) {
      pending &= ~bitOf(number);
      deliver(number);
    }
}

int MODEL(raise)(int number) {
  if (number == 0)
    return 0;
  if (!isSignal(number))
    return invalid();
  pending |= bitOf((int)__coppice_enumerate(number));
  setMask(blocked);
  return 0;
}

int MODEL(kill)(pid_t process, int number) {
  if (process == COPPICE_FIXED_PID)
    return MODEL(raise)(number);
  __coppice_loss("a signal to another process");
  errno = EPERM;
  return -1;
}

int MODEL(sigaction)(int number, const struct sigaction *action, struct sigaction *old) {
  if (!isSignal(number) || (action && (bitOf(number) & unblockable())))
    return invalid();
  struct sigaction *slot = &actions[__coppice_enumerate(number)];
  struct sigaction before = *slot;
  if (action)
    *slot = *action;
  if (old)
    *old = before;
  return 0;
}

static sighandler_t install(int number, sighandler_t handler, unsigned flags) {
  struct sigaction action = {.sa_handler = handler, .sa_flags = (int)flags}, old;
  return MODEL(sigaction)(number, &action, &old) == 0 ? old.sa_handler : SIG_ERR;
}

sighandler_t MODEL(signal)(int number, sighandler_t handler) {
  return install(number, handler, SA_RESTART);
}
MODEL_ALIAS(bsd_signal, signal);

sighandler_t MODEL(__sysv_signal)(int number, sighandler_t handler) {
  return install(number, handler, SA_RESETHAND | SA_NODEFER);
}
MODEL_ALIAS(sysv_signal, __sysv_signal);

int MODEL(sigprocmask)(int how, const sigset_t *set, sigset_t *old) {
  uint64_t mask = blocked;
  if (set) {
    switch (how) {
    case SIG_BLOCK: mask |= set->__val[0]; break;
    case SIG_UNBLOCK: mask &= ~set->__val[0]; break;
    case SIG_SETMASK: mask = set->__val[0]; break;
    default: return invalid();
    }
  }
  if (old)
    old->__val[0] = blocked;
  setMask(mask);
  return 0;
}

int MODEL(pthread_sigmask)(int how, const sigset_t *set, sigset_t *old) {
  return MODEL(sigprocmask)(how, set, old) == 0 ? 0 : EINVAL;
}

int MODEL(sigpending)(sigset_t *set) {
  set->__val[0] = pending;
  return 0;
}

int MODEL(sigaltstack)(UNUSED const stack_t *stack, stack_t *old) {
  if (old)
    *old = (stack_t){.ss_flags = SS_DISABLE};
  return 0;
}

int MODEL(sigemptyset)(sigset_t *set) {
  set->__val[0] = 0;
  return 0;
}

int MODEL(sigfillset)(sigset_t *set) {
  set->__val[0] = ~(bitOf(kFirstReserved) | bitOf(kLastReserved));
  return 0;
}

int MODEL(sigaddset)(sigset_t *set, int number) {
  if (!isSignal(number))
    return invalid();
  set->__val[0] |= bitOf(number);
  return 0;
}

int MODEL(sigdelset)(sigset_t *set, int number) {
  if (!isSignal(number))
    return invalid();
  set->__val[0] &= ~bitOf(number);
  return 0;
}

int MODEL(sigismember)(const sigset_t *set, int number) {
  return inRange(number, 1, NSIG - 1) ? (set->__val[0] & bitOf(number)) != 0 : invalid();
}
