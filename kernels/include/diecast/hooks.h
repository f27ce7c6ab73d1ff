/* What the file of a HOOKS statement may define and call; docs/harness.md is the manual. */
#ifndef DIECAST_HOOKS_H
#define DIECAST_HOOKS_H

#include "diecast/generated/harness.h"

/* These are tentative definitions: each stays NULL unless the file uses DC_INPUTS or DC_SAMPLE. */
static dc_cpu_entry *dc_inputs_hook, *dc_sample_hook;

#define DC_HOOK(name, parameters, arguments)                                                    \
    static void name(parameters);                                                               \
    static dc_status name##_entry(const dc_geometry *dc_shapes DC_UNUSED, void **dc_parameters) \
    {                                                                                           \
        name(arguments(dc_parameters));                                                         \
        return DC_OK;                                                                           \
    }                                                                                           \
    static dc_cpu_entry *name##_hook = name##_entry;                                            \
    static void name(parameters)

#define DC_INPUTS DC_HOOK(dc_inputs, DC_WRITABLE_PARAMETERS, DC_WRITABLE_ARGUMENTS)
#define DC_SAMPLE DC_HOOK(dc_sample, DC_PARAMETERS, DC_ARGUMENTS)

#endif
