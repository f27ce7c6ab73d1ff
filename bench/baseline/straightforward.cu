/* One thread per frequency, with the particles split gridDim.y ways and staged through shared
 * memory. Specialized on CALL. */

enum { STAGED = 256 };

#define PI 3.14159265F

DC_INLINE float cubic_spline(float a)
{
    float t = PI * a, square = t * t, s, c;
    if (t < 0.25F)
        return 1 + square * (-0.6F + square * (17.0F / 105));
    __sincosf(t, &s, &c);
    return 3 * s * s * s * (s - t * c) / (square * square * square);
}

DC_INLINE float wendland_c2(float a)
{
    float z = 2 * PI * a, square = z * z, fourth = square * square, s, c;
    if (z < 1.5F)
        return 1 + square * (-1.0F / 30 + square * (1.0F / 1980));
    __sincosf(z, &s, &c);
    return 5040 * ((4 - c) * square + 9 * s * z + 24 * (c - 1)) / (fourth * fourth);
}

DC_INLINE float gaussian(float a) { return __expf(-PI * PI * a * a); }

__device__ float (*transforms[])(float) = {cubic_spline, wendland_c2, gaussian};

DC_INLINE float inlined(int choice DC_UNUSED, float a) { return cubic_spline(a); }
DC_INLINE float pointer(int choice, float a) { return transforms[choice](a); }

DC_INLINE float switched(int choice, float a)
{
    switch (choice) {
    case 0:
        return cubic_spline(a);
    case 1:
        return wendland_c2(a);
    default:
        return gaussian(a);
    }
}

DC_INLINE float dot(const float *position, fourier_axis axis)
{
    return position[0] * (float)axis.x + position[1] * (float)axis.y + position[2] * (float)axis.z;
}

DC_KERNEL
{
    __shared__ float4 staged[STAGED]; /* x, y, mass, radius */
    const int index = (int)(blockIdx.x * STAGED + threadIdx.x);
    const int i = index / cutoff.y - (cutoff.x - 1), j = index % cutoff.y;
    const float u = (float)(i * step.x), v = (float)(j * step.y), r = sqrtf(u * u + v * v);
    const float angle_x = -2 * PI * u, angle_y = -2 * PI * v;
    float real = 0, imaginary = 0;

    for (int64_t first = (int64_t)blockIdx.y * STAGED; first < end_term;
         first += (int64_t)gridDim.y * STAGED) {
        const int64_t p = first + threadIdx.x;
        staged[threadIdx.x] = p < end_term
                                  ? make_float4(dot(positions + 3 * p, u_axis),
                                                dot(positions + 3 * p, v_axis), masses[p], radii[p])
                                  : make_float4(0, 0, 0, 0);
        __syncthreads();
        for (int k = 0; k < STAGED; k++) {
            const float4 particle = staged[k];
            float amplitude = particle.z * CALL(choice, r * particle.w), s, c;
            __sincosf(angle_x * particle.x + angle_y * particle.y, &s, &c);
            real += amplitude * c;
            imaginary += amplitude * s;
        }
        __syncthreads();
    }
    if (i < cutoff.x) {
        float *entry =
            spectrum + 2 * ((int64_t)(i < 0 ? i + samples.x : i) * (samples.y / 2 + 1) + j);
        atomicAdd(entry, real);
        atomicAdd(entry + 1, imaginary);
    }
}
