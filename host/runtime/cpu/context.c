/* swapcontext sets the signal mask at every switch, so ucontext serves only to enter a new stack.
 * All other switches use _longjmp, whose fortified form would refuse to change stacks. */
#undef _FORTIFY_SOURCE

#include "cpu/context.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

/* AddressSanitizer defines this, if it is linked. */
void __asan_unpoison_memory_region(const volatile void *memory, size_t bytes)
    __attribute__((weak, visibility("default")));

/* A guard makes an overflow fault, where it would have spoilt the next stack. A guarded stack takes
 * two of the 65,530 mappings that Linux allows a process, so later stacks get only a gap. */
enum { GUARD_BYTES = 64 << 10, MAX_GUARDS = 8192 };

/* Stacks start at different places in a page, or their frames would compete for a few cache sets.
 */
enum { STAGGER_STEP = 192, STAGGER_BYTES = 4096 };

enum { MAPPED_BYTES = GUARD_BYTES + DC_STACK_BYTES + STAGGER_BYTES };

static void (*jump)(jmp_buf, int);
static atomic_int guard_count;

/* What dc_make_stack hands to enter_stack. */
typedef struct {
    dc_context maker, *start;
    dc_context *(*run)(void);
} handover;
static _Thread_local handover *new_stack;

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
    dc_context *(*volatile run)(void) = new_stack->run;
    if (!_setjmp(new_stack->start->registers))
        jump(new_stack->maker.registers, 1);
    jump(run()->registers, 1);
}

static bool add_guard(char *memory)
{
    if (guard_count++ < MAX_GUARDS && mprotect(memory, GUARD_BYTES, PROT_NONE) == 0)
        return true;
    guard_count--;
    return false;
}

bool dc_make_stack(dc_stack *stack, dc_context *(*run)(void))
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    static _Thread_local unsigned stagger;
    pthread_once(&once, find_longjmp);
    stack->memory = mmap(NULL, MAPPED_BYTES, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (stack->memory == MAP_FAILED)
        return false;
    (void)madvise(stack->memory, MAPPED_BYTES, MADV_NOHUGEPAGE); /* most of it stays untouched */
    stack->has_guard = add_guard(stack->memory);
    stagger = (stagger + STAGGER_STEP) % STAGGER_BYTES;

    handover given = {.start = &stack->start, .run = run};
    ucontext_t entry;
    getcontext(&entry);
    entry.uc_stack =
        (stack_t){.ss_sp = stack->memory + GUARD_BYTES, .ss_size = DC_STACK_BYTES + stagger};
    makecontext(&entry, enter_stack, 0);
    new_stack = &given;
    if (!_setjmp(given.maker.registers))
        setcontext(&entry);
    new_stack = NULL;
    return true;
}

void dc_free_stack(const dc_stack *stack)
{
    if (__asan_unpoison_memory_region)
        __asan_unpoison_memory_region(stack->memory, MAPPED_BYTES);
    munmap(stack->memory, MAPPED_BYTES);
    guard_count -= stack->has_guard;
}
