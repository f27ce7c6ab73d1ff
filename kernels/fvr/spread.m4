# Spreads particles on periodic grids: for each band of radii, one grid for each of its layers.
# Two layers make a plane of complex numbers. `planes` has each band's in turn, in rows of one x.
FAMILY(spread, spread.cu)
CPU(spread_cpu.c, avx2)
HEADER(spread_types.h)
REFERENCE(spread_reference.c)

AXIS(width, 8, 6, 4)                            # of the window, in cells
AXIS(real, f32 = float, f64 = double)           # of the particles; the grids are float
AXIS(radius, varied = true, uniform = false)    # with one radius, there is one band of one layer
TUNE(tile, 12, 16)
REQUIRE(varied || tile == 16)
CONSTANT(int, layers, RADIUS ? WIDTH : 1)
CONSTANT(int, plane_count, (LAYERS + 1) / 2)

ARG(int64_t, count)
IN(REAL, positions, 3 * count)
IN(REAL, masses, count)
IN(REAL, radii, RADIUS ? count : 0)
ARG(fourier_axis, u_rate)                       # periods for each unit of position
ARG(fourier_axis, v_rate)
ARG(gridded_scale, scale)
ARG(gridded_window, window)
ARG(spread_bands, bands)
OUT(float4, planes, PLANE_COUNT * spread_cells(&bands, bands.count) / 2)

SCRATCH(float4, placed, count)                  # see bins.h
SCRATCH(int2, slots, count)                     # the bin's tally, or -1, and the rank in it
SCRATCH(float4, sorted, count)
SCRATCH(int, tallies, spread_bins(&bands, TILE, WIDTH) + 32)    # counts, and later starts
SCRATCH(unsigned long long, allotted, 1)        # segments << 32 | particles
SCRATCH(spread_segment, segments, spread_most_segments(count, spread_bins(&bands, TILE, WIDTH)))
SCRATCH(int, crowded_bins, count / SPREAD_CROWD)
SCRATCH(double, crowd_sums, count / SPREAD_CROWD * TILE * SPREAD_COLUMNS * LAYERS)

PRECONDITION(0 <= count && count <= 1 << 30, "there are over 2^30 particles; spread them in parts")
PRECONDITION(spread_bands_are_valid(bands) && spread_bins(&bands, TILE, WIDTH) < 1 << 30,
    "the bands are wrong; keep to what spread_types.h says of them")

BLOCK(SPREAD_THREADS)
COVER(min(PLANE_COUNT * spread_cells(&bands, bands.count) / 8 + count / 8, 1 << 20))

PASS(place)
BLOCK(SPREAD_THREADS)
COVER(count)

PASS(allot)
BLOCK(SPREAD_THREADS)
COVER(spread_bins(&bands, TILE, WIDTH))

PASS(sort)
BLOCK(SPREAD_THREADS)
COVER(count)

PASS(sum)
BLOCK(32 * SPREAD_WARPS)
COVER(32 * min(spread_most_segments(count, spread_bins(&bands, TILE, WIDTH)), 1 << 15))

PASS(settle)
BLOCK(SPREAD_THREADS)
GRID(count / SPREAD_CROWD)

HOOKS(spread_inputs.c)
TOLERANCE(4e-6, l2)
SIZE(count)
BYTES(0)

CHECK_CASE(ragged, count = 301, u_rate.x = 0.6, u_rate.z = 0.8, v_rate.y = -0.3,
    scale.unit = 0.04, scale.per_log = 1.8, scale.last = 5, window = gridded_make_window(WIDTH, 11),
    bands.first = RADIUS, bands.count = RADIUS ? 4 : 1, bands.grids[0] = ((fourier_size){56, 40}),
    bands.grids[1] = bands.grids[0], bands.grids[3] = ((fourier_size){32, 32}))
CHECK_CASE(crowded, count = 3 * SPREAD_CROWD, u_rate.x = 1e-3, v_rate.y = 1e-3,
    scale.unit = 1, scale.per_log = 1, window = gridded_make_window(WIDTH, 11),
    bands = spread_even_bands(1, 32))
CASE(medium, count = 1 << 20, u_rate.x = 0.1, v_rate.y = 0.1,
    scale.unit = 0.039, scale.per_log = 1.85, scale.last = 6,
    window = gridded_make_window(WIDTH, 11), bands = spread_even_bands(RADIUS ? 7 : 1, 768))
ONLY_IF(medium, dc_on != DC_EMULATE && !DC_SANITIZED)
