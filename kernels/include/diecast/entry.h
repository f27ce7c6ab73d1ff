/* The last part of a variant's translation unit: the function that the runtime calls on the CPU.
 * The axis macros are defined here, so to avoid them every name is in lower case or starts with
 * DC_. */

/* diecast.mk writes the digest into this section after compiling; see m4/scripts/digest.awk. */
#define DC_DEFINE_DIGEST(entry)                               \
    const char DC_PASTE(dc_digest_of_, entry)[DC_DIGEST_SIZE] \
        __attribute__((section("dc_digest"))) = {0};

#if defined(DC_AS_HOOKS)

dc_hooks DC_OWN(dc_hooks_)(void);
dc_hooks DC_OWN(dc_hooks_)(void) { return (dc_hooks){dc_inputs_hook, dc_sample_hook}; }

#elif defined(DC_AS_REFERENCE)

dc_cpu_entry DC_OWN(dc_reference_);
dc_status DC_OWN(dc_reference_)(const dc_geometry *dc_shapes DC_UNUSED, void **dc_parameters)
{
    dc_reference(DC_ARGUMENTS(dc_parameters)); /* the file must define DC_REFERENCE { ... } */
    return DC_OK;
}

#elif defined(DC_AS_HOST)

static dc_status dc_call_host(dc_where dc_on, void *dc_state, void **dc_parameters)
{
    return dc_host_body(dc_on, dc_state, /* the file must define DC_HOST_FUNCTION { ... } */
                        DC_ARGUMENTS(dc_parameters));
}

DC_DEFINE_DIGEST(DC_OWN(dc_host_))
dc_host_code DC_OWN(dc_host_)(void);
dc_host_code DC_OWN(dc_host_)(void) { return (dc_host_code){dc_prepare_hook, dc_call_host}; }

#elif defined(DC_ISA)

DC_DEFINE_DIGEST(DC_OWN(DC_PASTE(dc_, DC_PASTE(DC_ISA, _))))
dc_cpu_entry DC_OWN(DC_PASTE(dc_, DC_PASTE(DC_ISA, _)));
dc_status DC_OWN(DC_PASTE(dc_, DC_PASTE(DC_ISA, _)))(const dc_geometry *dc_shapes DC_UNUSED,
                                                     void **dc_parameters)
{
    return dc_cpu_body(DC_ARGUMENTS(dc_parameters)); /* the file must define DC_CPU_BODY { ... } */
}

#elif defined(DC_TRACKED)

/* diecast.mk replaces this section with the list of the variables. */
static const char dc_variable_list[1] __attribute__((section("dc_variables"))) = {0};
__shared__ char dc_origin_0;
static char dc_origin_1, dc_origin_2 = 1;
static void (*const dc_runners[])(void **) = {DC_PASS_RUNNERS};

extern const dc_tracked_code DC_OWN(dc_tracked_);
const dc_tracked_code DC_OWN(dc_tracked_) = {
    dc_runners, dc_variable_list, {&dc_origin_0, &dc_origin_1, &dc_origin_2}};

#elif !defined(__CUDACC__)

DC_DEFINE_DIGEST(DC_OWN(dc_cpu_))
dc_cpu_entry DC_OWN(dc_cpu_);
dc_status DC_OWN(dc_cpu_)(const dc_geometry *dc_shapes, void **dc_parameters)
{
    dc_cpu_entry *const dc_runners[] = {DC_PASS_RUNNERS};
    dc_status dc_result = DC_OK;
    for (size_t dc_i = 0; dc_i < sizeof dc_runners / sizeof *dc_runners; dc_i++)
        if (dc_result == DC_OK && dc_has_blocks(&dc_shapes[dc_i]))
            dc_result = dc_runners[dc_i](&dc_shapes[dc_i], dc_parameters);
    return dc_result;
}

#endif
