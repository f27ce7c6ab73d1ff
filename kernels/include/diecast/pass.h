/* Defines dc_run_pass_NAME, which runs the kernel of the pass DC_THIS_PASS on the CPU. The axis
 * macros are defined here, so to avoid them every name is in lower case or starts with DC_. */
#define DC_OF_PASS(prefix) DC_PASTE(prefix, DC_THIS_PASS)

#if defined(DC_TRACKED)

/* GCC does not report the accesses of a struct that is passed to a call or returned from one, so
 * every call is inlined. */
static __attribute__((noinline, flatten)) void DC_OF_PASS(dc_run_flat_)(DC_PARAMETERS)
{
    DC_OF_PASS(dc_kernel_)(DC_PARAMETER_NAMES);
}

/* Here it runs one thread. */
static __attribute__((no_sanitize("thread"))) void DC_OF_PASS(dc_run_pass_)(void **dc_parameters)
{
    DC_OF_PASS(dc_run_flat_)(DC_ARGUMENTS(dc_parameters));
}

#elif !defined(__CUDACC__)

#ifndef DC_BLOCK_SIZE
/* diecast.mk defines DC_WANTS_steps for a source that has a volatile, and makes its loops count
 * steps.
 */
#ifdef DC_WANTS_steps
enum { DC_THREADS_COOPERATE = 1 };
#else
enum { DC_THREADS_COOPERATE = __COUNTER__ != DC_COUNTER_BEFORE_SOURCE + 1 };
#endif

DC_INLINE uint3 dc_narrow(dc_extent dc_wide)
{
    return make_uint3((unsigned)dc_wide.x, (unsigned)dc_wide.y, (unsigned)dc_wide.z);
}

/* Constant sizes let the compiler unroll and vectorize the loops over threads. */
#define DC_BLOCK_SIZE(shape) DC_OF_PASS(DC_BLOCK_OF_)(DC_FIXED_SIZE, DC_FREE_SIZE, shape)
#define DC_FIXED_SIZE(x, y, z, shape) make_uint3(x, y, z)
#define DC_FREE_SIZE(shape) dc_narrow((shape)->block)

/* This also makes the linker take the overlay from the archive; see m4/make/overlay.S. */
static void *dc_find_static_shared(void)
{
    extern _Thread_local char dc_shared_overlay[] __attribute__((visibility("hidden")));
    return dc_shared_overlay;
}

static void *dc_enter_block(const dc_geometry *dc_shape, dc_extent dc_block, void *dc_shared)
{
    gridDim = dc_narrow(dc_shape->grid);
    blockDim = dc_narrow(dc_shape->block);
    blockIdx = dc_narrow(dc_block);
    dc_dynamic_shared = dc_shared;
    return &threadIdx;
}

/* The emulator has threads of its own, since OpenMP's do not survive a fork, but takes their number
 * from OpenMP. omp.h is left out for the sake of compile time. */
static int dc_count_cores(void)
{
#ifdef _OPENMP
    extern int dc_max_threads(void) __asm__("omp_get_max_threads")
        __attribute__((visibility("default")));
    extern int dc_in_parallel(void) __asm__("omp_in_parallel")
        __attribute__((visibility("default")));
    return dc_in_parallel() ? 1 : dc_max_threads();
#else
    return 1;
#endif
}
#endif

static void DC_OF_PASS(dc_run_thread_)(void **dc_parameters)
{
    DC_OF_PASS(dc_kernel_)(DC_ARGUMENTS(dc_parameters));
}

/* Runs one block. The caller unpacks the arguments once, because inside the loops the compiler
 * would have to assume that any store might change them. */
DC_INLINE void DC_OF_PASS(dc_run_block_)(const dc_geometry *dc_shape, int64_t dc_block,
                                         DC_PARAMETERS)
{
    dim3 dc_size = DC_BLOCK_SIZE(dc_shape);
    gridDim = dc_narrow(dc_shape->grid);
    blockDim = dc_size;
    blockIdx = dc_narrow(dc_unflatten(dc_block, dc_shape->grid));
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
#ifdef DC_HAS_ENTRIES
    const int dc_bound = *DC_OF_PASS(dc_bound_of_pass_);
    if (dc_bound > 0 && dc_shape->block.x * dc_shape->block.y * dc_shape->block.z > dc_bound)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "a block would have more than the %d threads that __launch_bounds__ "
                       "allows; use a smaller BLOCK, or leave the variant out with REQUIRE",
                       dc_bound);
#endif
    if (DC_THREADS_COOPERATE) {
        const dc_pass_code dc_code = {dc_enter_block,
                                      DC_OF_PASS(dc_run_thread_),
                                      dc_count_cores(),
                                      DC_HAS_DYNAMIC_SHARED,
                                      DC_ATTRIBUTES(dc_parameters, DC_OF_PASS(DC_NUMBER_OF_)),
                                      dc_find_static_shared};
        return dc_emulate_pass(&dc_code, dc_shape, dc_parameters);
    }

    int64_t dc_blocks = dc_shape->grid.x * dc_shape->grid.y * dc_shape->grid.z;
#pragma omp parallel for schedule(guided) if (dc_blocks > 1)
    for (int64_t dc_block = 0; dc_block < dc_blocks; dc_block++)
        DC_OF_PASS(dc_run_block_)(dc_shape, dc_block, DC_ARGUMENTS(dc_parameters));
    return DC_OK;
}

#endif
#undef DC_THIS_PASS
