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

/* Sets path to the part's name. Close the file with H5Fclose. */
dc_status open_part(const snapshot_parts *parts, int index, char path[PATH_MAX], hid_t *file);

/* libhdf5 would read a virtual dataset's missing sources as zeros. */
dc_status check_sources(hid_t dataset, const char *path);

#endif
