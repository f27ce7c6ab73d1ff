/* The macros of dc_family.c and dc_binder.inc. Not for users. diecast.mk defines DC_WITH_CUDA,
 * DC_WITH_CPU, DC_ARCHS and DC_NVCC. */
#ifndef DIECAST_BINDER_H
#define DIECAST_BINDER_H

#include <limits.h>
#include <math.h> /* for the manifest's expressions */

#include "diecast/generated/family.h"
#include "diecast/generated/operands.h"

/* The formatter cannot lay out _Generic. */
/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names. */

#define DC_KIND_OF(x) _Generic((x),                                                         \
    bool: DC_BOOL, char: CHAR_MIN < 0 ? DC_SIGNED : DC_UNSIGNED,                            \
    signed char: DC_SIGNED, short: DC_SIGNED, int: DC_SIGNED, long: DC_SIGNED,              \
    long long: DC_SIGNED, unsigned char: DC_UNSIGNED, unsigned short: DC_UNSIGNED,          \
    unsigned: DC_UNSIGNED, unsigned long: DC_UNSIGNED, unsigned long long: DC_UNSIGNED,     \
    dc_half: DC_HALF, dc_bfloat16: DC_BFLOAT16, float: DC_FLOAT, double: DC_DOUBLE,         \
    dc_fp8_e4m3: DC_FP8_E4M3, dc_fp8_e5m2: DC_FP8_E5M2,                                     \
    dc_complex64: DC_COMPLEX64, dc_complex128: DC_COMPLEX128, default: DC_NOT_A_NUMBER)

#define DC_IF_NARROW(x, narrow, other) _Generic((x),                                        \
    char: narrow, signed char: narrow, unsigned char: narrow, short: narrow,                \
    unsigned short: narrow, int: narrow, unsigned: narrow, default: other)

/* Declares name with the value of given, for the manifest's expressions to use. Integers are
 * widened to 64 bits, so that rows * columns cannot overflow. The inner DC_IF_NARROW keeps the cast
 * legal if the value is a struct. */
#define DC_SHOW(name, given)                                                                \
    __extension__ __auto_type name DC_UNUSED =                                              \
        DC_IF_NARROW(given, (int64_t)DC_IF_NARROW(given, given, 0), given)

#define DC_BIND(name, given, type)                                                          \
    type given = dc_args->name;                                                             \
    DC_SHOW(name, given)

#define DC_BIND_VARYING(name, given, type)                                                  \
    type given;                                                                             \
    _Static_assert(DC_KIND_OF(given) != DC_NOT_A_NUMBER, "the type of " #name " depends "   \
                   "on an axis, so it must be a number; pass others as an IN array");       \
    static const dc_scalar dc_form_##name = {#name, DC_QUOTE(type),                           \
        DC_KIND_OF(dc_args->name), DC_KIND_OF(given), sizeof given};                        \
    if (!dc_convert(dc_this, &dc_form_##name, &dc_args->name, &given))                        \
        return DC_BAD_ARGUMENTS;                                                            \
    DC_SHOW(name, given)

#define DC_IF_INTEGER(x, integer, other) _Generic((x),                                      \
    long: integer, unsigned long: integer, long long: integer, unsigned long long: integer, \
    default: DC_IF_NARROW(x, integer, other))

/* Every 64-bit integer is exact as a long double. */
#define DC_EXACTLY(x) ((long double)DC_IF_INTEGER(x, x, 0))

#define DC_DERIVE(name, given, type, value)                                                 \
    __extension__ __auto_type dc_exact_##name = value;                                      \
    type given = dc_exact_##name;                                                           \
    if (DC_IF_INTEGER(given, DC_IF_INTEGER(dc_exact_##name, true, false), false) &&         \
        DC_EXACTLY(given) != DC_EXACTLY(dc_exact_##name))                                   \
        return dc_refuse(dc_this, #name " would be %.0Lf, which is out of range for "       \
                         DC_QUOTE(type) "; pass smaller arguments, or give it a wider "     \
                         "type in DERIVED", DC_EXACTLY(dc_exact_##name));                   \
    DC_SHOW(name, given)

#define DC_ARRAY(name, access, is_optional, length)                                         \
    {#name, access, is_optional, &name, sizeof *name, (int64_t)length}

#define DC_EXTENT(x, y, z) {(int64_t)x, (int64_t)y, (int64_t)z}

/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

/* Kernels have min and max, so the manifest's expressions get them too. */
#define DC_EXTREME(a, order, b)                      \
    __extension__({                                  \
        DC_DECLARE_OPERANDS(a, b);                   \
        dc_left order dc_right ? dc_left : dc_right; \
    })
#ifndef min
#define min(a, b) DC_EXTREME(a, <, b)
#endif
#ifndef max
#define max(a, b) DC_EXTREME(a, >, b)
#endif

/* The counts that depend on the device. The binder defines the macros that name the pass, and
 * returns at once if the device cannot be asked. */
#define DC_COUNT_WITH(function, ...)                                 \
    __extension__({                                                  \
        int dc_count = 0;                                            \
        const dc_status dc_counted = function(dc_this, __VA_ARGS__); \
        if (dc_counted != DC_OK)                                     \
            return dc_counted;                                       \
        (int64_t) dc_count;                                          \
    })
#define DC_RESIDENTS_WITH(cluster) \
    DC_COUNT_WITH(dc_count_resident_blocks, &dc_count, DC_MEASURED_PASS, cluster)
#define DC_MULTIPROCESSORS DC_COUNT_WITH(dc_count_multiprocessors, &dc_count)
#define DC_RESIDENT_BLOCKS DC_RESIDENTS_WITH(DC_MEASURED_CLUSTER)
#define DC_OCCUPANCY (DC_RESIDENTS_WITH(((dc_extent){1, 1, 1})) / DC_MULTIPROCESSORS)

/* For ALIGNED. The limit is the alignment of the memory that dc_alloc and cudaMalloc give. */
#define DC_REQUIRE_ALIGNED(name, index, bytes)                                                  \
    do {                                                                                        \
        const char *const dc_name = #name;                                                      \
        const int64_t dc_bytes = (int64_t)(bytes);                                              \
        if (dc_bytes < 1 || dc_bytes > 256 || (dc_bytes & (dc_bytes - 1)) != 0)                 \
            return dc_refuse(                                                                   \
                dc_this, "ALIGNED(%s) is given %lld bytes; write a power of two from 1 to 256", \
                dc_name, (long long)dc_bytes);                                                  \
        const int dc_excess = (int)((uintptr_t)(name) % (uint64_t)dc_bytes);                    \
        if (dc_excess > 0 && dc_arrays[index].length > 0)                                       \
            return dc_refuse(dc_this,                                                           \
                             "%s must be aligned to %d bytes, and starts %d past such an "      \
                             "address; pass an aligned copy, or choose another variant",        \
                             dc_name, (int)dc_bytes, dc_excess);                                \
    } while (0)

#define DC_FIRST(first, ...) first
#define DC_TEXT(...) #__VA_ARGS__
#define DC_EXPANDED_TEXT(...) DC_TEXT(__VA_ARGS__)
#define DC_VOLUME(x, y, z) ((double)(x) * (double)(y) * (double)(z))

#define DC_SET_SIZES(counts)   \
    dc_this->sizes = (counts); \
    dc_this->size_count = sizeof(counts) / sizeof *(counts)

#define DC_LAUNCHER(args_type, id)                         \
    static dc_status dc_launch_##id(const args_type *args) \
    {                                                      \
        return dc_family_launch(dc_self, id, args);        \
    }

#define DC_DEFINE_NAMES(prefix, name, count, stages)                                       \
    static const dc_chain dc_chain_##prefix = {dc_self, name, count,                       \
                                               sizeof(stages) / sizeof *(stages), stages}; \
    dc_status prefix##_name(uint64_t dc_number, char *dc_text, size_t dc_size)             \
    {                                                                                      \
        return dc_chain_name(&dc_chain_##prefix, dc_number, dc_text, dc_size);             \
    }                                                                                      \
    dc_status prefix##_find(const char *dc_text, uint64_t *dc_number)                      \
    {                                                                                      \
        return dc_chain_find(&dc_chain_##prefix, dc_text, dc_number);                      \
    }

#if DC_WITH_CUDA
#define DC_IF_CUDA(code) (code)
#else
#define DC_IF_CUDA(code) NULL
#endif

#if DC_WITH_CPU
#define DC_IF_CPU(code) (code)
#else
#define DC_IF_CPU(code) NULL
#endif

#define DC_IF_portable DC_IF_CPU
#ifdef __x86_64__
#define DC_IF_avx2 DC_IF_CPU
#else
#define DC_IF_avx2(code) NULL
#endif
#define DC_IF_avx512 DC_IF_avx2

#define DC_DEFINE_IMAGE(name, arch)                                            \
    extern const char dc_fatbin_##name[], dc_digest_##name[];                  \
    static dc_image dc_image_##name = {.fatbin = DC_IF_CUDA(dc_fatbin_##name), \
                                       .digest = DC_IF_CUDA(dc_digest_##name), \
                                       .min_arch = (arch)};

#define DC_DECLARE_CPU_CODE(entry) \
    dc_cpu_entry entry;            \
    extern const char DC_PASTE(dc_digest_of_, entry)[];
#define DC_CPU_CODE(if_built, entry)                              \
    {                                                             \
        if_built(entry), if_built(DC_PASTE(dc_digest_of_, entry)) \
    }

#define DC_DECLARE_CPU_KERNEL DC_DECLARE_CPU_CODE(DC_OWN(dc_cpu_))
#define DC_DECLARE_BODY(isa) DC_DECLARE_CPU_CODE(DC_OWN(dc_##isa##_))

#define DC_GPU_CODE .symbol = DC_QUOTE(DC_SYMBOL), .image = &DC_PASTE(dc_image_, DC_IMAGE),
#define DC_CPU_KERNEL .cpu_kernel = DC_CPU_CODE(DC_IF_CPU, DC_OWN(dc_cpu_)),
#define DC_BODY(isa) .cpu_bodies[DC_ISA_##isa] = DC_CPU_CODE(DC_IF_##isa, DC_OWN(dc_##isa##_)),

/* DC_HOSTED_ON is the name of a dc_target. */
#define DC_IF_HOSTED(code) DC_PASTE(DC_IF_, DC_HOSTED_ON)(code)
#define DC_IF_DC_TARGET_CUDA DC_IF_CUDA
#define DC_IF_DC_TARGET_CPU DC_IF_CPU
#define DC_IF_DC_TARGET_ANY(code) (code)
#define DC_DECLARE_HOST_FUNCTION         \
    dc_host_code DC_OWN(dc_host_)(void); \
    extern const char DC_OWN(dc_digest_of_dc_host_)[];
#define DC_HOST_CODE                                       \
    .host = {DC_HOSTED_ON, DC_IF_HOSTED(DC_OWN(dc_host_)), \
             DC_IF_HOSTED(DC_OWN(dc_digest_of_dc_host_)), NULL}

#define DC_VERSION_OF(major, minor, patch) DC_QUOTE(major) "." DC_QUOTE(minor) "." DC_QUOTE(patch)
#ifdef __clang__
#define DC_CC "clang-" DC_VERSION_OF(__clang_major__, __clang_minor__, __clang_patchlevel__)
#else
#define DC_CC "gcc-" DC_VERSION_OF(__GNUC__, __GNUC_MINOR__, __GNUC_PATCHLEVEL__)
#endif

#define DC_BUILD_OPTIONS                                                             \
    .abi_version = DC_ABI_VERSION, .has_cuda = DC_WITH_CUDA, .has_cpu = DC_WITH_CPU, \
    .archs = DC_ARCHS, .nvcc = DC_NVCC, .cc = DC_CC

#endif
