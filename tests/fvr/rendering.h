/* What the tests of the fvr command share. */
#ifndef TESTS_RENDERING_H
#define TESTS_RENDERING_H

#include <hdf5.h>

#include "support.h"

#define FVR "\"$BIN/fvr\" "

double printed_after(const char *label);

/* The largest difference between two .npy pictures, over the second's peak. */
double picture_difference(const char *path, const char *right_path);

/* Each creates the group if need be. With a count of 0, the attribute is a scalar. */
void put_numbers(hid_t file, const char *group, const char *name, hid_t type, hsize_t count,
                 const double *numbers);
void put_text(hid_t file, const char *group, const char *name, const char *text, bool is_variable);

/* With no values, every number is fill, and the dataset takes no room. */
void put_dataset(hid_t file, const char *path, hsize_t rows, hsize_t columns, const double *values,
                 double fill);

enum { SOME = 90 };

/* Particles in the unit cube, whose numbers a float can hold. All have the mass 0.25. */
typedef struct {
    double positions[SOME][3], masses[SOME], lengths[SOME];
} some_particles;

some_particles make_particles(void);
void write_csv(const char *path, const some_particles *all);

/* A file of Gadget's with these of the particles; close it with H5Fclose. */
hid_t write_snapshot(const char *path, const some_particles *all, int first, int count, int files);

#endif
