// native.c: the functions that scenarios call as opaque code.
#include "scenario.h"

static int remembered;

void native_store(int *place, int value) { *place = value; }
int native_double(int value) { return 2 * value; }
void native_remember(int value) { remembered = value; }
int native_recall(void) { return remembered; }
void native_call(void (*callback)(void)) { callback(); }
