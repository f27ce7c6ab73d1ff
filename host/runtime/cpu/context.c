#undef _FORTIFY_SOURCE /* the fortified _longjmp would refuse to change stacks */

#include "cpu/context.h"

#if DC_HAS_OWN_SWITCH

enum { SAVED_REGISTERS = 6 };

__attribute__((naked, noinline, no_sanitize("address", "thread", "undefined"),
               no_instrument_function)) void
dc_switch_context(dc_context *from DC_UNUSED, dc_context *to DC_UNUSED)
{
    __asm__("push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
            "mov %rsp, (%rdi); mov (%rsi), %rsp\n"
            "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp; ret");
}

/* The switch returns into enter, whose own return address of 0 ends a backtrace. */
void dc_start_context(dc_context *from, char *stack, size_t bytes, void (*enter)(void))
{
    uintptr_t *end = (void *)(stack + bytes);
    end[-1] = 0;
    end[-2] = (uintptr_t)enter;
    dc_switch_context(from, &(dc_context){end - 2 - SAVED_REGISTERS});
}

#else

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>
#include <ucontext.h>

static void (*jump)(jmp_buf, int);

/* A sanitizer's own _longjmp takes a change of stacks for an error, so this looks in the C library.
 * dc_find_function would load a second one into a static program. */
static void find_longjmp(void)
{
    void *library = dlopen("libc.so.6", RTLD_NOW | RTLD_NOLOAD);
    void *address = library ? dlsym(library, "_longjmp") : NULL;
    jump = _longjmp;
    if (address)
        memcpy(&jump, &address, sizeof address);
}

void dc_switch_context(dc_context *from, dc_context *to)
{
    if (!_setjmp(from->registers))
        jump(to->registers, 1);
}

/* swapcontext sets the signal mask at every switch, so ucontext serves only here. */
void dc_start_context(dc_context *from, char *stack, size_t bytes, void (*enter)(void))
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    ucontext_t entry;
    pthread_once(&once, find_longjmp);
    getcontext(&entry);
    entry.uc_stack = (stack_t){.ss_sp = stack, .ss_size = bytes};
    makecontext(&entry, enter, 0);
    if (!_setjmp(from->registers))
        setcontext(&entry);
}

#endif
