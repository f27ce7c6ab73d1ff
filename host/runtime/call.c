/* A table call: checks the request, and starts it on its back end. */
#include <inttypes.h>
#include <string.h>

#include "runtime.h"

/* CUDA's limits hold on the CPU too, so that a launch that works on one works on the other. */
static const dc_extent max_block = {1024, 1024, 64}, max_grid = {INT32_MAX, 65535, 65535};

static bool holds(long double value, int bits, bool is_signed)
{
    long double half = (long double)(UINT64_C(1) << (bits - 1));
    if (!(value >= (is_signed ? -half : 0) && value < (is_signed ? half : 2 * half)))
        return false;
    return value < 0 ? (long double)(int64_t)value == value : (long double)(uint64_t)value == value;
}

bool dc_check_integer(const dc_call *call, const dc_integer *scalar)
{
    const long double value = scalar->value, exact_in_double = 0x1p53L;
    if (!holds(value, scalar->bits, scalar->is_signed))
        dc_refuse(call, "%s = %.21Lg does not fit %s; pass a whole number in its range",
                  scalar->name, value, scalar->type);
    else if (scalar->came_as_double && (value >= exact_in_double || value <= -exact_in_double))
        dc_refuse(call,
                  "%s = %.21Lg is a double in the args struct, and may have been rounded; keep it "
                  "below 2^53, or give its axis only types such as uint64_t",
                  scalar->name, value);
    else
        return true;
    return false;
}

void *dc_array_pointer(const dc_array *array)
{
    void *pointer;
    memcpy(&pointer, array->parameter, sizeof pointer);
    return pointer;
}

static dc_status check_extent(const dc_call *call, const char *name, dc_extent extent,
                              int64_t least, dc_extent most)
{
    const int64_t sizes[] = {extent.x, extent.y, extent.z}, limits[] = {most.x, most.y, most.z};
    for (int i = 0; i < 3; i++)
        if (sizes[i] < least || sizes[i] > limits[i])
            return dc_refuse(call,
                             "%s.%c would be %" PRId64 "; choose arguments that keep it from "
                             "%" PRId64 " to %" PRId64,
                             name, "xyz"[i], sizes[i], least, limits[i]);
    return DC_OK;
}

/* A negative count stays as it is, to be refused. */
static int64_t blocks_to_cover(int64_t count, int64_t block)
{
    return count <= 0 ? count : (count - 1) / block + 1;
}

static dc_status settle_geometry(dc_call *call)
{
    dc_extent block = call->geometry.block, *grid = &call->geometry.grid;
    dc_status status = check_extent(call, "block", block, 1, max_block);
    if (status != DC_OK)
        return status;
    if (block.x * block.y * block.z > DC_MAX_BLOCK_THREADS)
        return dc_refuse(call, "a block would have %" PRId64 " threads; keep it to %d",
                         block.x * block.y * block.z, DC_MAX_BLOCK_THREADS);
    if (call->geometry.shared_bytes < 0 || call->geometry.shared_bytes > INT32_MAX)
        return dc_refuse(call,
                         "no device has %" PRId64 " bytes of shared memory; check the "
                         "arguments of DYNAMIC_SHARED",
                         call->geometry.shared_bytes);

    if (call->family->grid_counts_threads)
        *grid = (dc_extent){blocks_to_cover(grid->x, block.x), blocks_to_cover(grid->y, block.y),
                            blocks_to_cover(grid->z, block.z)};
    return check_extent(call, "grid", *grid, 0, max_grid);
}

static dc_status check_array(const dc_call *call, const dc_array *array)
{
    if (array->length < 0 || (uint64_t)array->length > PTRDIFF_MAX / array->element_size)
        return dc_refuse(call,
                         "%s would have %" PRId64 " elements; check the arguments that give "
                         "its length",
                         array->name, array->length);
    if (array->length > 0 && !dc_array_pointer(array))
        return dc_refuse(call, "%s is NULL; set it to an array of length %" PRId64, array->name,
                         array->length);
    return DC_OK;
}

dc_status dc_proceed(dc_call *call, void **parameters, const dc_array *arrays)
{
    dc_status status = DC_OK;
    for (const dc_array *array = arrays; status == DC_OK && array->name; array++)
        status = check_array(call, array);
    if (status == DC_OK)
        status = settle_geometry(call);
    return status == DC_OK ? call->action(call, parameters, arrays) : status;
}

dc_status dc_bind(const dc_family *family, int id, const void *args,
                  dc_status (*action)(const dc_call *, void **, const dc_array *))
{
    dc_status status = dc_require_built(family, id);
    if (status != DC_OK)
        return status;

    dc_call call = {.family = family, .id = id, .args = args, .action = action};
    if (!args)
        return dc_refuse(&call, "args is NULL; pass the address of a %s_args", family->name);
    call.where = *(const dc_where *)args; /* the first member of every args struct */
    status = dc_resolve(&call.where, family->has_cuda, family->has_cpu);
    if (status != DC_OK)
        return dc_blame(&call, status);

    bool on_gpu = call.where.backend == DC_CUDA;
    if (!(on_gpu ? family->has_cuda : family->has_cpu))
        return dc_fail(DC_NOT_BUILT,
                       "%s: %s is not built for the %s; rebuild with BACKENDS=cuda,cpu",
                       family->name, family->names[id], on_gpu ? "GPU" : "CPU");
    return family->built[id]->bind(&call);
}

static dc_cpu_entry *choose_cpu_entry(const dc_call *call)
{
    const dc_variant *variant = call->family->built[call->id];
    if (call->where.backend == DC_CPU)
        for (int isa = (int)dc_get_settings()->isa; isa >= 0; isa--)
            if (variant->cpu_bodies[isa])
                return variant->cpu_bodies[isa];
    return variant->cpu_kernel;
}

dc_status dc_start(const dc_call *call, void **parameters)
{
    dc_extent grid = call->geometry.grid;
    if (grid.x == 0 || grid.y == 0 || grid.z == 0)
        return DC_OK;
    if (call->where.backend == DC_CUDA)
        return dc_blame(call, dc_cuda_launch(call, parameters));
    return dc_blame(call, choose_cpu_entry(call)(&call->geometry, parameters));
}

static dc_status launch(const dc_call *call, void **parameters, const dc_array *arrays)
{
    dc_status status = DC_OK;
    if (dc_get_settings()->check_pointers)
        for (const dc_array *array = arrays; status == DC_OK && array->name; array++)
            if (array->length > 0)
                status = dc_check_residence(call, array);
    return status == DC_OK ? dc_start(call, parameters) : status;
}

dc_status dc_family_launch(const dc_family *family, int id, const void *args)
{
    return dc_bind(family, id, args, launch);
}

static dc_status accept(const dc_call *call DC_UNUSED, void **parameters DC_UNUSED,
                        const dc_array *arrays DC_UNUSED)
{
    return DC_OK;
}

/* If no sibling can run, id itself is the answer: launching it gives the reason. */
int dc_family_best(const dc_family *family, int id, const void *args)
{
    if (id <= 0 || id >= family->count || dc_bind(family, id, args, accept) == DC_OK)
        return id;
    for (int other = 1; other < family->count; other++)
        if (family->built[other] && dc_are_siblings(family, id, other) &&
            dc_bind(family, other, args, accept) == DC_OK)
            return other;
    return id;
}
