// truth.h: lets a scenario run many times in one process, and tell what it did.
// Input, the heap and halts go to truth.c, and the scenario's variables into sections that it
// resets.
#pragma once

#include "scenario.h"

// Each line has three marks: it was reached, and its condition was false, or true.
void mark_line(int line);
int mark_side(int line, int taken);
_Noreturn void fault(int line);

int is_freed(const void *block);
int size_of(const void *block);

void *truth_allocate(size_t size);
void *truth_reallocate(void *block, size_t size);
void truth_free(void *block);
int truth_getchar(void);
void truth_ungetc(int byte);
void truth_read(void *into, size_t size);
void truth_atexit(void (*handler)(void));
_Noreturn void truth_exit(int runs_handler);

#ifdef IN_SCENARIO
#define malloc(size) truth_allocate(size)
#define calloc(count, size) truth_allocate((count) * (size))
#define realloc truth_reallocate
#define free truth_free
#define getchar truth_getchar
#define ungetc(byte, stream) truth_ungetc(byte)
#define read(descriptor, into, size) truth_read(into, size)
#define fread(into, size, count, stream) truth_read(into, (size) * (count))
#define puts(text) (void)0
#define atexit truth_atexit
#define exit(status) truth_exit(1)
#define _exit(status) truth_exit(0)
#pragma clang section data = "scenario_data" bss = "scenario_zeros"
#endif
