/* Ends a unit with the function that the runtime calls on the CPU. The axis macros are defined by
 * now, so every name here is in lower case or starts with DC_. */

#if defined(DC_AS_REFERENCE)

dc_cpu_entry DC_OWN(dc_reference_);
dc_status DC_OWN(dc_reference_)(const dc_geometry *dc_shapes DC_UNUSED, void **dc_parameters)
{
    dc_reference(DC_ARGUMENTS(dc_parameters)); /* the file must define DC_REFERENCE { ... } */
    return DC_OK;
}

#elif defined(DC_ISA)

dc_cpu_entry DC_OWN(DC_PASTE(dc_, DC_PASTE(DC_ISA, _)));
dc_status DC_OWN(DC_PASTE(dc_, DC_PASTE(DC_ISA, _)))(const dc_geometry *dc_shapes DC_UNUSED,
                                                     void **dc_parameters)
{
    return dc_cpu_body(DC_ARGUMENTS(dc_parameters)); /* the file must define DC_CPU_BODY { ... } */
}

#elif !defined(__CUDACC__)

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
