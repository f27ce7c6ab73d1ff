/* The files of one snapshot: NAME.hdf5, or NAME.0.hdf5, NAME.1.hdf5 and so on. */
#ifndef FVR_PARTS_H
#define FVR_PARTS_H

#include <limits.h>

#include "attributes.h"

typedef struct {
    char given[PATH_MAX]; /* one of the files */
    int count;
    int paths; /* how many of the request's paths, from the first, name this snapshot */
} snapshot_parts;

dc_status find_parts(const request *asked, snapshot_parts *parts);

/* Opens one file of the snapshot, and sets path to its name. Close the file with H5Fclose. */
dc_status open_part(const snapshot_parts *parts, int index, char path[PATH_MAX], hid_t *file);

#endif
