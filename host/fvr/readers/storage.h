/* Whether an HDF5 dataset's values are all there. libhdf5 silently reads absent ones as 0. */
#ifndef FVR_STORAGE_H
#define FVR_STORAGE_H

#include "attributes.h"

/* path is the file's, and name is the dataset's within it. */
dc_status check_storage(hid_t dataset, const char *path, const char *name);

#endif
