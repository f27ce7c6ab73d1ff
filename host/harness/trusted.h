/* Takes the expected outputs of a case from the sibling that CHECK_AGAINST names. */
#ifndef DIECAST_HARNESS_TRUSTED_H
#define DIECAST_HARNESS_TRUSTED_H

#include "group.h"

/* If no such sibling can run the case here, warns, and leaves expected->arrays NULL. */
dc_status run_trusted_sibling(group *self, outcome *expected);

#endif
