/* The tables of the two back ends that run on the CPU. They differ only in the code that they
 * choose: "cpu" prefers a tuned CPU body, and "emulate" always runs the GPU source. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "core/backend.h"
#include "core/error.h"
#include "core/settings.h"
#include "cpu/host_memory.h"
#include "cpu/processor.h"
#include "cpu/tensor_map.h"
#include "cpu/threads.h"

enum { ALIGNMENT = 256, HUGE_PAGE = 2 << 20 };

/* Each holds one block. There are so few that a small case makes a persistent kernel loop, and the
 * count is fixed so that a result does not depend on the machine. */
enum { MULTIPROCESSORS = 4 };

/* What the two share */

static bool is_present(void) { return true; }
static dc_status enter(void) { return DC_OK; }
static dc_status synchronize(void *stream DC_UNUSED) { return DC_OK; }
static const char *compiler_of(const dc_family *family) { return family->cc; }

static dc_status identify_context(unsigned long long *context)
{
    *context = 0;
    return DC_OK;
}

/* With small pages, the first touch of a large array can take longer than a kernel. */
static dc_status allocate(void *stream DC_UNUSED, const void *host, size_t bytes, void **memory)
{
    const bool is_large = bytes / HUGE_PAGE >= 2;
    if (posix_memalign(memory, is_large ? HUGE_PAGE : ALIGNMENT, bytes ? bytes : 1) != 0)
        return dc_fail(DC_OUT_OF_MEMORY,
                       "there is no room for %zu bytes of host memory; free "
                       "some, or work in smaller pieces",
                       bytes);
    if (is_large)
        (void)madvise(*memory, bytes, MADV_HUGEPAGE);
    if (host)
        memcpy(*memory, host, bytes);
    return DC_OK;
}

static dc_status download(void *stream DC_UNUSED, void *host, const void *memory, size_t bytes)
{
    memmove(host, memory, bytes);
    return DC_OK;
}

static dc_status zero(void *stream DC_UNUSED, void *memory, size_t bytes)
{
    memset(memory, 0, bytes);
    return DC_OK;
}

static dc_status release(void *memory)
{
    free(memory);
    return DC_OK;
}

static dc_status memory_left(size_t *bytes)
{
    *bytes = dc_host_memory_left("");
    return DC_OK;
}

static dc_status describe(char name[DC_DEVICE_SIZE], const char *processor, const char *mode)
{
    (void)snprintf(name, DC_DEVICE_SIZE, "%s (%s)", processor, mode);
    return DC_OK;
}

static dc_status prepare(const dc_call *call)
{
    if (call->family->built[call->id]->cpu_kernel.entry)
        return DC_OK;
    return dc_blame(call, dc_fail(DC_NO_CODE, "it is GPU_ONLY, so it has no code for the CPU; "
                                              "run it on a GPU, or choose another variant"));
}

static dc_status check(const dc_call *call)
{
    dc_status status = prepare(call);
    for (int pass = 0; status == DC_OK && call->attributes && pass < call->family->pass_count;
         pass++) {
        const int64_t blocks = dc_volume(call->passes[pass].grid);
        const int most = dc_most_resident_blocks(call->passes[pass].block);
        if (call->attributes[pass].is_cooperative && blocks > most)
            status = dc_blame_pass(call, pass,
                                   dc_fail(DC_BAD_ARGUMENTS,
                                           "a COOPERATIVE grid would have %" PRId64
                                           " blocks, and the CPU can hold %d "
                                           "at once; limit the GRID to DC_RESIDENT_BLOCKS",
                                           blocks, most));
    }
    return status;
}

static dc_status count_multiprocessors(int *count)
{
    *count = MULTIPROCESSORS;
    return DC_OK;
}

static dc_status count_resident_blocks(const dc_call *call DC_UNUSED, int pass DC_UNUSED,
                                       const dc_geometry *geometry DC_UNUSED, dc_extent cluster,
                                       int *count)
{
    const int blocks = (int)dc_volume(cluster);
    *count = blocks < MULTIPROCESSORS ? MULTIPROCESSORS / blocks * blocks : blocks;
    return DC_OK;
}

static dc_status run(const dc_call *call, const dc_cpu_code *code)
{
    const dc_status status = check(call);
    if (status != DC_OK)
        return status;
    dc_encode_cpu_maps(call);
    return dc_blame(call, code->entry(call->passes, call->parameters));
}

static dc_status number_device(int *number)
{
    *number = (int)dc_get_settings()->isa;
    return DC_OK;
}

#define SHARED_OPERATIONS                                                                    \
    .target = DC_TARGET_CPU, .device_kind = "CPU", .is_present = is_present, .enter = enter, \
    .identify_context = identify_context, .allocate = allocate, .download = download,        \
    .zero = zero, .sync = synchronize, .free = release, .memory_left = memory_left,          \
    .count_multiprocessors = count_multiprocessors,                                          \
    .count_resident_blocks = count_resident_blocks, .prepare = prepare, .check = check,      \
    .compiler_of = compiler_of, .number_device = number_device

/* cpu */

/* The tuned body for the best instruction set that is allowed, or else the kernel. */
static const dc_cpu_code *fastest_code(const dc_variant *variant)
{
    for (int isa = (int)dc_get_settings()->isa; isa >= 0; isa--)
        if (variant->cpu_bodies[isa].entry)
            return &variant->cpu_bodies[isa];
    return &variant->cpu_kernel;
}

static dc_status name_cpu(char name[DC_DEVICE_SIZE])
{
    return describe(name, "CPU", dc_isa_name(dc_get_settings()->isa));
}

static dc_status identify_cpu(char name[DC_DEVICE_SIZE])
{
    return describe(name, dc_processor(), dc_isa_name(dc_get_settings()->isa));
}

static dc_status launch_fastest(const dc_call *call)
{
    return run(call, fastest_code(call->family->built[call->id]));
}

static const char *digest_of_fastest(const dc_variant *variant)
{
    return fastest_code(variant)->digest;
}

const dc_backend_table dc_cpu_backend = {
    SHARED_OPERATIONS,        .name_device = name_cpu,        .identify_device = identify_cpu,
    .launch = launch_fastest, .digest_of = digest_of_fastest,
};

/* emulate */

static const char emulating[] = "emulating a GPU";

static dc_status name_emulator(char name[DC_DEVICE_SIZE])
{
    return describe(name, "CPU", emulating);
}

static dc_status identify_emulator(char name[DC_DEVICE_SIZE])
{
    return describe(name, dc_processor(), emulating);
}

static dc_status launch_kernel(const dc_call *call)
{
    return run(call, &call->family->built[call->id]->cpu_kernel);
}

static const char *digest_of_kernel(const dc_variant *variant)
{
    return variant->cpu_kernel.digest;
}

const dc_backend_table dc_emulate_backend = {
    SHARED_OPERATIONS,       .name_device = name_emulator,  .identify_device = identify_emulator,
    .launch = launch_kernel, .digest_of = digest_of_kernel,
};
