/* The variants of bench/builds/smooth.m4 as a C++ template, with a table of launchers. */
#include <cstdint>

#define DC_UNROLL _Pragma("unroll")

template <typename REAL, int POWER, int RADIUS, int THREADS>
__global__ void __launch_bounds__(THREADS)
    smooth(int64_t n, REAL sharpness, const REAL *__restrict__ in, REAL *out)
{
#include "../builds/smooth_body.h"
}

template <typename Real, int Power, int Radius, int Threads>
static void launch(int64_t n, double sharpness, const void *in, void *out)
{
    smooth<Real, Power, Radius, Threads><<<(n + Threads - 1) / Threads, Threads>>>(
        n, static_cast<Real>(sharpness), static_cast<const Real *>(in), static_cast<Real *>(out));
}

#define BY_THREADS(...)                                                          \
    launch<__VA_ARGS__, 64>, launch<__VA_ARGS__, 128>, launch<__VA_ARGS__, 256>, \
        launch<__VA_ARGS__, 512>
#define BY_RADIUS(...)                                                                  \
    BY_THREADS(__VA_ARGS__, 1), BY_THREADS(__VA_ARGS__, 2), BY_THREADS(__VA_ARGS__, 3), \
        BY_THREADS(__VA_ARGS__, 4)
#define BY_POWER(type) \
    BY_RADIUS(type, 1), BY_RADIUS(type, 2), BY_RADIUS(type, 3), BY_RADIUS(type, 4)

void (*smooth_kernels[])(int64_t, double, const void *, void *) = {BY_POWER(float),
                                                                   BY_POWER(double)};
