# The renderer's first step: turns particles into the view, widens the small ones, drops those that
# miss the frame, and sorts the rest by domain. project_types.h says what a domain is.
FAMILY(project, project.cu)
CPU(project_cpu.c)
HEADER(project_types.h)
REFERENCE(project_reference.c)

AXIS(real, f32 = float, f64 = double)

ARG(int64_t, count)
IN(double, positions, 3 * count)
IN(double, masses, count)
IN(double, lengths, count)                      # h; a particle whose h is not over 0 is dropped
ARG(project_view, view)
INOUT(project_tally, tally, 1)                  # start it at zero
OUT(REAL, sorted_positions, 3 * count)          # y, x and 0 from the first pixel, in domain widths
OUT(REAL, sorted_masses, count)                 # in their domain's unit
OUT(REAL, sorted_radii, count)
SCRATCH(int2, slots, count)                     # the domain, or -1, and the rank in it

PRECONDITION(count <= 1 << 30, "there are over 2^30 particles; project them in parts")

BLOCK(PROJECT_THREADS)
COVER(count)

PASS(sort)
BLOCK(PROJECT_THREADS)
COVER(count)

MADE_OF(tally, int)
RANDOM(tally, 0, 0)
RANDOM(lengths, -0.05, 0.4)
UNORDERED(sorted_positions, sorted_masses, sorted_radii)
CHECK_CASE(ragged, count = 1001, view = project_example(false))
CHECK_CASE(periodic, count = 300, view = project_example(true))
