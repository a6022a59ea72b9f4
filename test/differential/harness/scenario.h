// scenario.h: all that a generated scenario may call.
#pragma once

#include <assert.h>
#include <errno.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Runs one of the program's scenarios.
void run_scenario(int index);

void coppice_assume(int condition);

// These have no bitcode.
void native_store(int *place, int value);
int native_double(int value);
void native_remember(int value);
int native_recall(void);
void native_call(void (*callback)(void));
