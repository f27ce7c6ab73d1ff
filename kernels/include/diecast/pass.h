/* Defines dc_run_pass_NAME, which runs the kernel of the pass DC_THIS_PASS on the CPU. The axis
 * macros are defined here, so to avoid them every name is in lower case or starts with DC_. */
#ifndef __CUDACC__

#ifndef DC_OF_PASS
#define DC_OF_PASS(prefix) DC_PASTE(prefix, DC_THIS_PASS)

enum { DC_THREADS_COOPERATE = __COUNTER__ != DC_COUNTER_BEFORE_SOURCE + 1 };

DC_INLINE uint3 dc_narrow(dc_extent dc_wide)
{
    return make_uint3((unsigned)dc_wide.x, (unsigned)dc_wide.y, (unsigned)dc_wide.z);
}

/* Constant sizes let the compiler unroll and vectorize the loops over threads. */
#define DC_BLOCK_SIZE(shape) DC_OF_PASS(DC_BLOCK_OF_)(DC_FIXED_SIZE, DC_FREE_SIZE, shape)
#define DC_FIXED_SIZE(x, y, z, shape) make_uint3(x, y, z)
#define DC_FREE_SIZE(shape) dc_narrow((shape)->block)
#endif

static void DC_OF_PASS(dc_run_thread_)(const dc_thread *dc_self)
{
    gridDim = dc_narrow(dc_self->geometry->grid);
    blockDim = DC_BLOCK_SIZE(dc_self->geometry);
    blockIdx = dc_narrow(dc_self->block_index);
    threadIdx = dc_narrow(dc_self->thread_index);
    dc_dynamic_shared = dc_self->dynamic_shared;
    DC_OF_PASS(dc_kernel_)(DC_ARGUMENTS(dc_self->parameters));
}

/* Runs one block. The caller unpacks the arguments once, because inside the loops the compiler
 * would have to assume that any store might change them. */
DC_INLINE void DC_OF_PASS(dc_run_block_)(const dc_geometry *dc_shape, int64_t dc_block,
                                         DC_PARAMETERS)
{
    dc_extent dc_grid = dc_shape->grid;
    dim3 dc_size = DC_BLOCK_SIZE(dc_shape);
    gridDim = dc_narrow(dc_grid);
    blockDim = dc_size;
    blockIdx = dc_narrow((dc_extent){dc_block % dc_grid.x, dc_block / dc_grid.x % dc_grid.y,
                                     dc_block / dc_grid.x / dc_grid.y});
    for (unsigned dc_z = 0; dc_z < dc_size.z; dc_z++) {
        for (unsigned dc_y = 0; dc_y < dc_size.y; dc_y++) {
            for (unsigned dc_x = 0; dc_x < dc_size.x; dc_x++) {
                threadIdx = make_uint3(dc_x, dc_y, dc_z);
                DC_OF_PASS(dc_kernel_)(DC_PARAMETER_NAMES);
            }
        }
    }
}

static dc_status DC_OF_PASS(dc_run_pass_)(const dc_geometry *dc_shape, void **dc_parameters)
{
    if (DC_THREADS_COOPERATE)
        return dc_emulate(dc_shape, dc_parameters, DC_OF_PASS(dc_run_thread_));

    int64_t dc_blocks = dc_shape->grid.x * dc_shape->grid.y * dc_shape->grid.z;
#pragma omp parallel for schedule(guided) if (dc_blocks > 1)
    for (int64_t dc_block = 0; dc_block < dc_blocks; dc_block++)
        DC_OF_PASS(dc_run_block_)(dc_shape, dc_block, DC_ARGUMENTS(dc_parameters));
    return DC_OK;
}

#endif
#undef DC_THIS_PASS
