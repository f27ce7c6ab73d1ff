/* Replaces a file atomically: a reader sees the whole old file or the whole new file, even after a
 * crash. */
#ifndef DIECAST_HARNESS_REPLACE_H
#define DIECAST_HARNESS_REPLACE_H

#include <stdio.h>

#include "diecast.h"

/* Calls write to fill a new file, which then replaces any file at path. Writers in one folder take
 * turns, so write may read the old file. */
dc_status replace_file(const char *path,
                       dc_status (*write)(FILE *, const char *path, const void *context),
                       const void *context);

/* Creates the folder that path is in, and fails if no file can be written at path. */
dc_status prepare_folder(const char *path);

#endif
