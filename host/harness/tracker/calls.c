/* The functions that a tracked kernel calls in place of the sanitizers' runtimes and the C library;
 * see m4/scripts/track.sh. The compilers fix their signatures. */
#include <math.h>
#include <string.h>

#include "diecast/generated/tracking.h"
#include "tracker/accesses.h"

#define CALLER ((uintptr_t)__builtin_return_address(0))

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parameter lists. */
#define DEFINE(result, name, parameters) \
    result dc_tracked_##name parameters; \
    result dc_tracked_##name parameters

DEFINE(void, init, (void)) {}
DEFINE(void, func_entry, (void *caller DC_UNUSED)) {}
DEFINE(void, func_exit, (void)) {}

/* Loads and stores */

#define DEFINE_ACCESSES(prefix, bytes)                                                     \
    DEFINE(void, prefix##read##bytes, (uintptr_t at)) { check_read(at, bytes, CALLER); }   \
    DEFINE(void, prefix##write##bytes, (uintptr_t at)) { check_write(at, bytes, CALLER); } \
    DEFINE(void, prefix##volatile_read##bytes, (uintptr_t at))                             \
    {                                                                                      \
        check_volatile(at, bytes, CALLER, READ);                                           \
    }                                                                                      \
    DEFINE(void, prefix##volatile_write##bytes, (uintptr_t at))                            \
    {                                                                                      \
        check_volatile(at, bytes, CALLER, WRITE);                                          \
    }
#define DEFINE_SIZE(bytes) DEFINE_ACCESSES(, bytes) DEFINE_ACCESSES(unaligned_, bytes)

DEFINE_ACCESSES(, 1)
DEFINE_SIZE(2)
DEFINE_SIZE(4)
DEFINE_SIZE(8)
DEFINE_SIZE(16)

static void read_range(const void *at, size_t bytes, uintptr_t code)
{
    if (bytes > 0)
        check_read((uintptr_t)at, bytes, code);
}

static void *write_range(void *at, size_t bytes, uintptr_t code)
{
    if (bytes > 0)
        check_write((uintptr_t)at, bytes, code);
    return at;
}

DEFINE(void, read_range, (const void *at, size_t bytes)) { read_range(at, bytes, CALLER); }
DEFINE(void, write_range, (void *at, size_t bytes)) { write_range(at, bytes, CALLER); }

/* The C library. The source and the target of a copy get codes of their own, within the one call
 * instruction, so that each remembers its own region. */

static void *copy(void *to, const void *from, size_t bytes, uintptr_t code)
{
    read_range(from, bytes, code);
    return memmove(write_range(to, bytes, code - 1), from, bytes);
}

DEFINE(void *, memmove, (void *to, const void *from, size_t bytes))
{
    return copy(to, from, bytes, CALLER);
}

/* Clang copies a struct with this, and does not check its alignment. */
DEFINE(void *, memcpy, (void *to, const void *from, size_t bytes))
{
    suspect_vector((uintptr_t)to, bytes, CALLER);
    suspect_vector((uintptr_t)from, bytes, CALLER);
    return copy(to, from, bytes, CALLER);
}

DEFINE(void *, memset, (void *to, int byte, size_t bytes))
{
    return memset(write_range(to, bytes, CALLER), byte, bytes);
}

#define OUTPUT(pointer) write_range(pointer, sizeof *(pointer), CALLER)
#define DEFINE_MATHEMATICS(type, f)                                                     \
    DEFINE(type, frexp##f, (type x, int *power)) { return frexp##f(x, OUTPUT(power)); } \
    DEFINE(type, modf##f, (type x, type * whole)) { return modf##f(x, OUTPUT(whole)); } \
    DEFINE(type, remquo##f, (type x, type y, int *bits)) { return remquo##f(x, y, OUTPUT(bits)); }

DEFINE_MATHEMATICS(float, f)
DEFINE_MATHEMATICS(double, )

/* Atomics. Only one thread runs, so ordinary code does the operation. */

void dc_tracked_fence(bool is_for_block) { order_fence(is_for_block); }

DEFINE(void, atomic_signal_fence, (int order DC_UNUSED)) {}
DEFINE(void, atomic_thread_fence, (int order))
{
    if (order >= __ATOMIC_RELEASE)
        order_fence(false);
}

#define CHECK_ATOMIC(kind)                 \
    dc_tracked_atomic_thread_fence(order); \
    check_atomic((uintptr_t)at, sizeof *at, CALLER, kind)

#define DEFINE_UPDATE(bits, name, kind, next)                      \
    DEFINE(uint##bits##_t, atomic##bits##_##name,                  \
           (uint##bits##_t * at, uint##bits##_t value, int order)) \
    {                                                              \
        CHECK_ATOMIC(kind);                                        \
        const uint##bits##_t old = *at;                            \
        *at = (uint##bits##_t)(next);                              \
        return old;                                                \
    }

#define DEFINE_COMPARISON(bits, strength, kind)                                              \
    DEFINE(int, atomic##bits##_compare_exchange_##strength,                                  \
           (uint##bits##_t * at, uint##bits##_t * expected, uint##bits##_t value, int order, \
            int on_failure DC_UNUSED))                                                       \
    {                                                                                        \
        CHECK_ATOMIC(kind);                                                                  \
        const bool is_equal = *at == *expected;                                              \
        *(is_equal ? at : expected) = is_equal ? value : *at;                                \
        return is_equal;                                                                     \
    }

#define DEFINE_ATOMICS(bits)                                                                     \
    DEFINE(uint##bits##_t, atomic##bits##_load, (const uint##bits##_t *at, int order DC_UNUSED)) \
    {                                                                                            \
        check_atomic((uintptr_t)at, sizeof *at, CALLER, ATOMIC_LOAD);                            \
        return *at;                                                                              \
    }                                                                                            \
    DEFINE_UPDATE(bits, store, ATOMIC_REPLACE, value)                                            \
    DEFINE_UPDATE(bits, exchange, ATOMIC_REPLACE, value)                                         \
    DEFINE_UPDATE(bits, fetch_add, ATOMIC_UPDATE, old + value)                                   \
    DEFINE_UPDATE(bits, fetch_sub, ATOMIC_UPDATE, old - value)                                   \
    DEFINE_UPDATE(bits, fetch_and, ATOMIC_UPDATE, old &value)                                    \
    DEFINE_UPDATE(bits, fetch_or, ATOMIC_UPDATE, old | value)                                    \
    DEFINE_UPDATE(bits, fetch_xor, ATOMIC_UPDATE, old ^ value)                                   \
    DEFINE_UPDATE(bits, fetch_nand, ATOMIC_UPDATE, ~(old & value))                               \
    DEFINE_COMPARISON(bits, weak, ATOMIC_WEAK_CAS)                                               \
    DEFINE_COMPARISON(bits, strong, ATOMIC_CAS)                                                  \
    DEFINE(uint##bits##_t, atomic##bits##_compare_exchange_val,                                  \
           (uint##bits##_t * at, uint##bits##_t expected, uint##bits##_t value, int order,       \
            int on_failure DC_UNUSED))                                                           \
    {                                                                                            \
        CHECK_ATOMIC(ATOMIC_CAS);                                                                \
        const uint##bits##_t old = *at;                                                          \
        *at = old == expected ? value : old;                                                     \
        return old;                                                                              \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

DEFINE_ATOMICS(8)
DEFINE_ATOMICS(16)
DEFINE_ATOMICS(32)
DEFINE_ATOMICS(64)

/* Undefined behaviour */

typedef struct {
    const char *file;
    uint32_t line, column;
    const void *type;
    unsigned char log2_of_alignment;
} alignment_check;

DEFINE(void, type_mismatch_v1, (const alignment_check *check, uintptr_t at))
{
    refuse_misalignment(at, (size_t)1 << check->log2_of_alignment, CALLER);
}

DEFINE(void, float_cast_overflow, (void *check DC_UNUSED, uintptr_t value DC_UNUSED))
{
    add_finding((finding){BAD_CAST, .first = running_party(CALLER, READ)});
}

DEFINE(void, shift_out_of_bounds,
       (void *check DC_UNUSED, uintptr_t value DC_UNUSED, uintptr_t count DC_UNUSED))
{
    add_finding((finding){BAD_SHIFT, .first = running_party(CALLER, READ)});
}

DEFINE(void, divrem_overflow,
       (void *check DC_UNUSED, uintptr_t dividend DC_UNUSED, uintptr_t divisor DC_UNUSED))
{
    add_finding((finding){BAD_DIVISION, .first = running_party(CALLER, READ)});
    stop_launch(AT_FAULT);
}
