#include "cpu/stack.h"

#include <stdatomic.h>
#include <sys/mman.h>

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

static atomic_int guard_count;

/* What dc_make_stack hands to enter_stack. */
typedef struct {
    dc_context maker, *start;
    dc_context *(*run)(void);
} handover;
static _Thread_local handover *new_stack;

static void enter_stack(void)
{
    dc_context *(*const run)(void) = new_stack->run;
    dc_context *const start = new_stack->start;
    for (dc_context *next = &new_stack->maker;; next = run())
        dc_switch_context(start, next);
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
    static _Thread_local unsigned stagger;
    stack->memory = mmap(NULL, MAPPED_BYTES, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (stack->memory == MAP_FAILED)
        return false;
    (void)madvise(stack->memory, MAPPED_BYTES, MADV_NOHUGEPAGE); /* most of it stays untouched */
    stack->has_guard = add_guard(stack->memory);
    stagger = (stagger + STAGGER_STEP) % STAGGER_BYTES;

    handover given = {.start = &stack->start, .run = run};
    new_stack = &given;
    dc_start_context(&given.maker, stack->memory + GUARD_BYTES, DC_STACK_BYTES + stagger,
                     enter_stack);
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
