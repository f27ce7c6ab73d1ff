/* Ends a unit with the function that the runtime calls on the CPU. The axis macros are defined by
 * now, so every name here is in lower case or starts with DC_. */

#if defined(DC_ISA)

dc_cpu_entry DC_OWN(DC_PASTE(dc_, DC_PASTE(DC_ISA, _)));
dc_status DC_OWN(DC_PASTE(dc_, DC_PASTE(DC_ISA, _)))(const dc_geometry *dc_shape DC_UNUSED,
                                                     void **dc_parameters)
{
    return dc_cpu_body(DC_ARGUMENTS(dc_parameters));
}

#elif !defined(__CUDACC__)

enum { DC_THREADS_COOPERATE = __COUNTER__ != DC_COUNTER_BEFORE_SOURCE + 1 };

DC_INLINE uint3 dc_narrow(dc_extent dc_wide)
{
    return make_uint3((unsigned)dc_wide.x, (unsigned)dc_wide.y, (unsigned)dc_wide.z);
}

/* Constant sizes let the compiler unroll and vectorize the loops over threads. */
DC_INLINE dim3 dc_block_size(const dc_geometry *dc_shape DC_UNUSED)
{
#ifdef DC_FIXED_BLOCK
    return make_uint3(DC_FIXED_BLOCK);
#else
    return dc_narrow(dc_shape->block);
#endif
}

static void dc_run_thread(const dc_thread *dc_self)
{
    gridDim = dc_narrow(dc_self->geometry->grid);
    blockDim = dc_block_size(dc_self->geometry);
    blockIdx = dc_narrow(dc_self->block_index);
    threadIdx = dc_narrow(dc_self->thread_index);
    dc_dynamic_shared = dc_self->dynamic_shared;
    dc_kernel(DC_ARGUMENTS(dc_self->parameters));
}

/* The arguments are unpacked once for the block: in the loops, any store might alias them. */
DC_INLINE void dc_run_block(const dc_geometry *dc_shape, int64_t dc_block, DC_PARAMETERS)
{
    dc_extent dc_grid = dc_shape->grid;
    dim3 dc_size = dc_block_size(dc_shape);
    gridDim = dc_narrow(dc_grid);
    blockDim = dc_size;
    blockIdx = dc_narrow((dc_extent){dc_block % dc_grid.x, dc_block / dc_grid.x % dc_grid.y,
                                     dc_block / dc_grid.x / dc_grid.y});
    for (unsigned dc_z = 0; dc_z < dc_size.z; dc_z++) {
        for (unsigned dc_y = 0; dc_y < dc_size.y; dc_y++) {
            for (unsigned dc_x = 0; dc_x < dc_size.x; dc_x++) {
                threadIdx = make_uint3(dc_x, dc_y, dc_z);
                dc_kernel(DC_PARAMETER_NAMES);
            }
        }
    }
}

dc_cpu_entry DC_OWN(dc_cpu_);
dc_status DC_OWN(dc_cpu_)(const dc_geometry *dc_shape, void **dc_parameters)
{
    if (DC_THREADS_COOPERATE)
        return dc_emulate(dc_shape, dc_parameters, dc_run_thread);

    int64_t dc_blocks = dc_shape->grid.x * dc_shape->grid.y * dc_shape->grid.z;
#pragma omp parallel for schedule(guided) if (dc_blocks > 1)
    for (int64_t dc_block = 0; dc_block < dc_blocks; dc_block++)
        dc_run_block(dc_shape, dc_block, DC_ARGUMENTS(dc_parameters));
    return DC_OK;
}

#endif
