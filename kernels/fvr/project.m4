# The renderer's first step: turns particles into the view, drops those that are not seen, and sorts
# the rest by group. project_types.h says what a group is.
FAMILY(project, project.cu)
CPU(project_cpu.c)
HEADER(project_types.h)
REFERENCE(project_reference.c)

AXIS(real, f32 = float, f64 = double)

ARG(int64_t, count)
IN(double, positions, 3 * count)
IN(double, masses, count)
IN(double, factors, count)                      # multiply the masses
OPTIONAL(factors)
IN(double, lengths, count)                      # h; a particle whose h is not over 0 is dropped
ARG(project_view, view)
INOUT(project_tally, tally, 1)                  # start it at zero
OUT(REAL, sorted_positions, 3 * count)          # y, x and 0 from the first pixel, in domain widths
OUT(REAL, sorted_masses, count)                 # in their domain's unit
OUT(REAL, sorted_radii, count)
OUT(splat_spot, spots, count)
SCRATCH(int2, slots, count)                     # the group, or -1, and the rank in it

PRECONDITION(count <= 1 << 30, "there are over 2^30 particles; project them in parts")

BLOCK(PROJECT_THREADS)
COVER(count)

PASS(sort)
BLOCK(PROJECT_THREADS)
COVER(count)

MADE_OF(tally, int)
RANDOM(tally, 0, 0)
RANDOM(lengths, -0.05, 0.4)
MADE_OF(spots, double)                          # its two floats are compared as one
UNORDERED(sorted_positions, sorted_masses, sorted_radii, spots)
CHECK_CASE(ragged, count = 1001, factors = NULL, view = project_example(false, PROJECT_COLUMN, 0))
CHECK_CASE(periodic, count = 300, view = project_example(true, PROJECT_COLUMN, 0.1))
CHECK_CASE(slab, count = 500, view = project_example(false, PROJECT_SLAB, 0.5))
CHECK_CASE(slice, count = 300, view = project_example(false, PROJECT_SLICE, HUGE_VAL))
