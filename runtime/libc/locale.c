/* locale.c: locales and message catalogues.
 * The models know the C locale alone. A program that selects another gets it from glibc, and that
 * is a loss. No message is ever translated. */
#include "runtime/libc/heap.h"

#include <langinfo.h>
#include <limits.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

DECLARE_NATIVE(setlocale);
DECLARE_NATIVE(nl_langinfo);
DECLARE_NATIVE(localeconv);
DECLARE_NATIVE(newlocale);

static bool leftTheCLocale;

static bool namesTheCLocale(const char *name) {
  return strcmp(name, "C") == 0 || strcmp(name, "POSIX") == 0;
}

static bool environmentNamesTheCLocale(void) {
  extern char **environ;
  for (char **entry = environ; entry && *entry; entry++) {
    if (strncmp(*entry, "LC_", 3) != 0 && strncmp(*entry, "LANG=", 5) != 0)
      continue;
    const char *value = strchrnul(*entry, '=');
    if (value[0] && value[1] && !namesTheCLocale(value + 1))
      return false;
  }
  return true;
}

static bool isInTheCLocale(int category) {
  return !leftTheCLocale && inRange(category, LC_CTYPE, LC_IDENTIFICATION);
}

/* The driver binds `setlocale(category, NULL)` to this, which can name no loss. */
char *askLocale(int category, const char *none) __asm__("__coppice_model_setlocale.query");
char *askLocale(int category, UNUSED const char *none) {
  return isInTheCLocale(category) ? "C" : NATIVE(setlocale)(category, NULL);
}

char *MODEL(setlocale)(int category, const char *name) {
  if (!name)
    return askLocale(category, NULL);
  if (isInTheCLocale(category) && (*name ? namesTheCLocale(name) : environmentNamesTheCLocale()))
    return "C";
  char *result = NATIVE(setlocale)(category, name);
  if (result && !namesTheCLocale(result)) {
    leftTheCLocale = true;
    __coppice_loss("a locale other than C");
  }
  return result;
}

char *MODEL(nl_langinfo)(nl_item item) {
  if (!leftTheCLocale && item == CODESET)
    return "ANSI_X3.4-1968";
  return NATIVE(nl_langinfo)((nl_item)__coppice_enumerate(item));
}

locale_t MODEL(newlocale)(int categories, const char *name, locale_t base) {
  locale_t made = NATIVE(newlocale)(categories, name, base);
  if (made && !(*name ? namesTheCLocale(name) : environmentNamesTheCLocale())) {
    leftTheCLocale = true;
    __coppice_loss("a locale other than C");
  }
  return made;
}

struct lconv *MODEL(localeconv)(void) {
  enum { kNo = CHAR_MAX };
  static struct lconv plain = {".", "",  "",  "",  "",  "",  "",  "",  "",  "",  kNo, kNo,
                               kNo, kNo, kNo, kNo, kNo, kNo, kNo, kNo, kNo, kNo, kNo, kNo};
  return leftTheCLocale ? NATIVE(localeconv)() : &plain;
}

/* Each gives back the latest setting, whatever the domain. */
#define SETTING(initial, wanted)                                                                   \
  static const char *setting = initial;                                                            \
  if (wanted)                                                                                      \
    setting = strcpy(allocateForGood(strlen(wanted) + 1), wanted);                                 \
  return (char *)setting

char *MODEL(textdomain)(const char *domain) { SETTING("messages", domain); }

char *MODEL(bindtextdomain)(UNUSED const char *domain, const char *folder) {
  SETTING("/usr/share/locale", folder);
}

char *MODEL(bind_textdomain_codeset)(UNUSED const char *domain, const char *codeset) {
  SETTING(NULL, codeset);
}

char *MODEL(gettext)(const char *message) { return (char *)message; }

char *MODEL(dgettext)(UNUSED const char *domain, const char *message) { return (char *)message; }

char *MODEL(dcgettext)(UNUSED const char *domain, const char *message, UNUSED int category) {
  return (char *)message;
}

char *MODEL(ngettext)(const char *one, const char *many, unsigned long count) {
  if (count == 1)
    return (char *)one;
  return (char *)many;
}

char *MODEL(dngettext)(UNUSED const char *domain, const char *one, const char *many,
                       unsigned long count) {
  return MODEL(ngettext)(one, many, count);
}

char *MODEL(dcngettext)(UNUSED const char *domain, const char *one, const char *many,
                        unsigned long count, UNUSED int category) {
  return MODEL(ngettext)(one, many, count);
}
