/* The stacks on which emulated threads run. */
#ifndef DIECAST_CPU_STACK_H
#define DIECAST_CPU_STACK_H

#include "cpu/context.h"

enum { DC_STACK_BYTES = 576 << 10 };

typedef struct {
    dc_context start;
    char *memory;
    bool has_guard;
} dc_stack;

/* Makes a stack. Each switch to its start then calls run on that stack, and resumes at the context
 * that run returns. The result is false if there is no memory. */
bool dc_make_stack(dc_stack *stack, dc_context *(*run)(void));
void dc_free_stack(const dc_stack *stack);

#endif
