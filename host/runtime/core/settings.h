/* The DIECAST_ variables of the environment. */
#ifndef DIECAST_CORE_SETTINGS_H
#define DIECAST_CORE_SETTINGS_H

#include "diecast/generated/family.h"

typedef struct {
    dc_backend backend;  /* DIECAST_BACKEND */
    dc_isa isa;          /* DIECAST_ISA, or else the best instruction set of this processor */
    bool check_pointers; /* DIECAST_CHECK */
    bool trace;          /* DIECAST_TRACE */
} dc_settings;

/* Reads the environment at the first call. Every call fails if a variable has a wrong value. */
dc_status dc_read_settings(void);

/* Valid after dc_read_settings. Only the harness changes the settings, from its one thread. */
dc_settings *dc_get_settings(void);

/* Such as "avx2". */
const char *dc_isa_name(dc_isa isa);

#endif
