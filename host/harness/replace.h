/* Replaces a file so that readers, and a crash, see all of the old one or all of the new. */
#ifndef DIECAST_HARNESS_REPLACE_H
#define DIECAST_HARNESS_REPLACE_H

#include <stdio.h>

#include "diecast.h"

/* Has write fill a new file, which then takes the place of any old one at once. Writers in one
 * folder take turns, so write may read the old file. */
dc_status replace_file(const char *path,
                       dc_status (*write)(FILE *, const char *path, const void *context),
                       const void *context);

/* Makes the folder of a file, and refuses if no file can be written there. */
dc_status prepare_folder(const char *path);

#endif
