/* Reads the metadata of a Gadget-style HDF5 file. */
#ifndef FVR_ATTRIBUTES_H
#define FVR_ATTRIBUTES_H

#include <hdf5.h>

#include "readers.h"

/* Returns one element of a numeric attribute, which may be a scalar or an array. Returns fallback
 * if there is no such element. */
double number_in(hid_t file, const char *group, const char *name, int index, double fallback);

/* Like number_in, for a small dataset. Phantom's header is made of those. */
double number_at(hid_t file, const char *dataset, int index, double fallback);

bool is_from_gizmo(hid_t file);
bool is_from_phantom(hid_t file);

/* Fills in the smoothing kernel, its support, the box and the time. */
dc_status read_conventions(hid_t file, const char *path, provenance *found);

#endif
