/* Writes the results for programs to read; docs/harness.md lists the members. */
#ifndef DIECAST_HARNESS_JSON_H
#define DIECAST_HARNESS_JSON_H

#include "plan.h"

dc_status write_json(const plan *all, const char *path);

#endif
