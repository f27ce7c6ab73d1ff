/* The files of one snapshot: NAME.hdf5, or NAME.0.hdf5, NAME.1.hdf5 and so on. */
#ifndef FVR_PARTS_H
#define FVR_PARTS_H

#include <limits.h>

#include "attributes.h"

typedef struct {
    char given[PATH_MAX]; /* one of the files */
    int count;
} snapshot_parts;

dc_status find_parts(const request *asked, snapshot_parts *parts);

/* Opens one file of the snapshot, and sets path to its name. Close the file with H5Fclose. */
dc_status open_part(const snapshot_parts *parts, int index, char path[PATH_MAX], hid_t *file);

/* Fails if a source of a virtual dataset is missing. libhdf5 would silently read it as zeros. */
dc_status check_sources(hid_t dataset, const char *path);

#endif
