/* What a Gadget-style HDF5 file says of itself. */
#ifndef FVR_ATTRIBUTES_H
#define FVR_ATTRIBUTES_H

#include <hdf5.h>

#include "readers.h"

/* An element of a numeric attribute, whether that is a scalar or an array, or else the fallback. */
double number_in(hid_t file, const char *group, const char *name, int index, double fallback);

/* Fills in the kernel, its support and the box. */
dc_status read_conventions(hid_t file, const char *path, provenance *found);

#endif
