/* Switches between stacks without a system call. */
#ifndef DIECAST_CPU_CONTEXT_H
#define DIECAST_CPU_CONTEXT_H

#include <setjmp.h>
#include <stddef.h>

#include "diecast/generated/launch.h"

/* On x86-64 the switch is a few instructions. _longjmp serves other processors, and takes several
 * times as long, since it upsets the prediction of returns. SANITIZE=1 keeps that way tested. */
#if defined(__x86_64__) && !DC_SANITIZED
#define DC_HAS_OWN_SWITCH 1
#else
#define DC_HAS_OWN_SWITCH 0
#endif

/* A place at which code can resume. */
typedef struct {
#if DC_HAS_OWN_SWITCH
    void *stack_pointer;
#else
    jmp_buf registers;
#endif
} dc_context;

/* Saves the caller's place in from, and resumes at to. */
void dc_switch_context(dc_context *from, dc_context *to);

/* Saves the caller's place in from, and calls enter on a new stack, whose end is aligned to 16
 * bytes. enter must not return. */
void dc_start_context(dc_context *from, char *stack, size_t bytes, void (*enter)(void));

#endif
