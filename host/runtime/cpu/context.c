/* swapcontext sets the signal mask at every switch, so ucontext serves only to enter a new stack.
 * All other switches use _longjmp, whose fortified form would refuse to change stacks. */
#undef _FORTIFY_SOURCE

#include "cpu/context.h"

#include <dlfcn.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

/* The guard makes an overflow fault, where it would have spoilt the next stack. */
enum { STACK_BYTES = 576 << 10, GUARD_BYTES = 64 << 10 };

static void (*jump)(jmp_buf, int);

/* What dc_make_stack hands to enter_stack. */
static dc_context maker, *new_start, *new_after;
static void (*new_run)(void);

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

/* This never returns, so its frame lasts for every later switch to the start. Every other call
 * does return, or ThreadSanitizer's record of the calls would overflow. */
static void enter_stack(void)
{
    void (*volatile run)(void) = new_run;
    dc_context *volatile after = new_after;
    if (!_setjmp(new_start->registers))
        jump(maker.registers, 1);
    run();
    jump(after->registers, 1);
}

bool dc_make_stack(dc_context *start, void (*run)(void), dc_context *after)
{
    static ucontext_t entry;
    char *stack = mmap(NULL, GUARD_BYTES + STACK_BYTES, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (stack == MAP_FAILED)
        return false;
    if (mprotect(stack, GUARD_BYTES, PROT_NONE) != 0) {
        munmap(stack, GUARD_BYTES + STACK_BYTES);
        return false;
    }
    if (!jump)
        find_longjmp();
    new_start = start;
    new_run = run;
    new_after = after;
    getcontext(&entry);
    entry.uc_stack = (stack_t){.ss_sp = stack + GUARD_BYTES, .ss_size = STACK_BYTES};
    makecontext(&entry, enter_stack, 0);
    if (!_setjmp(maker.registers))
        setcontext(&entry);
    return true;
}
