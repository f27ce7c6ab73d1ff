/* Under nvcc --default-stream per-thread, a file's stream 0 is the calling thread's own stream. The
 * runtime cannot know how its caller was compiled. So in such a file, as in CUDA's own headers, the
 * functions that use a stream are renamed to wrappers that pass cudaStreamPerThread for 0.
 * diecast.h includes this, and nothing here is for direct use. */
#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM) && !defined(DC_PER_THREAD_FAMILY)

static inline dc_where dc_on_own_stream(dc_where where)
{
    if (!where.stream)
        where.stream = (void *)2; /* cudaStreamPerThread */
    return where;
}

static inline void *dc_own_upload(dc_where where, const void *host, size_t bytes)
{
    return dc_upload(dc_on_own_stream(where), host, bytes);
}

static inline dc_status dc_own_download(dc_where where, void *host, const void *memory,
                                        size_t bytes)
{
    return dc_download(dc_on_own_stream(where), host, memory, bytes);
}

static inline dc_status dc_own_zero(dc_where where, void *memory, size_t bytes)
{
    return dc_zero(dc_on_own_stream(where), memory, bytes);
}

static inline dc_status dc_own_sync(dc_where where) { return dc_sync(dc_on_own_stream(where)); }

#define dc_upload dc_own_upload
#define dc_download dc_own_download
#define dc_zero dc_own_zero
#define dc_sync dc_own_sync

/* For a generated header: the wrappers of a family's _run, and of its table as a whole. */
#define DC_PER_THREAD_FAMILY(family)                                                        \
    static inline dc_status dc_own_run_##family(int dc_id, const family##_args *dc_args)    \
    {                                                                                       \
        if (!dc_args)                                                                       \
            return family##_run(dc_id, dc_args);                                            \
        family##_args dc_copy = *dc_args;                                                   \
        dc_copy.dc = dc_on_own_stream(dc_copy.dc);                                          \
        return family##_run(dc_id, &dc_copy);                                               \
    }                                                                                       \
    static inline dc_status dc_own_launch_##family(int dc_id, const family##_args *dc_args) \
    {                                                                                       \
        if (!dc_args)                                                                       \
            return family##_kernels[dc_id](dc_args);                                        \
        family##_args dc_copy = *dc_args;                                                   \
        dc_copy.dc = dc_on_own_stream(dc_copy.dc);                                          \
        return family##_kernels[dc_id](&dc_copy);                                           \
    }

/* The wrapper of one entry of the table. */
#define DC_PER_THREAD_LAUNCHER(family, id)                            \
    static inline dc_status dc_own_##id(const family##_args *dc_args) \
    {                                                                 \
        return dc_own_launch_##family(id, dc_args);                   \
    }

#endif
