/* The CPU baseline: threads over rows, and the C library's sine and cosine for every term. */

static float cubic_spline(float a)
{
    float t = (float)M_PI * a, square = t * t;
    if (t < 0.25F)
        return 1 + square * (-0.6F + square * (17.0F / 105));
    float s = sinf(t), c = cosf(t);
    return 3 * s * s * s * (s - t * c) / (square * square * square);
}

static float dot(const float *position, fourier_axis axis)
{
    return position[0] * (float)axis.x + position[1] * (float)axis.y + position[2] * (float)axis.z;
}

DC_CPU_BODY
{
#pragma omp parallel for schedule(dynamic)
    for (int i = 1 - cutoff.x; i < cutoff.x; i++) {
        float *entry = spectrum + 2 * (int64_t)(i < 0 ? i + samples.x : i) * (samples.y / 2 + 1);
        for (int64_t p = 0; p < end_term; p++) {
            float x = dot(positions + 3 * p, u_axis), y = dot(positions + 3 * p, v_axis);
            float u = (float)i * (float)step.x;
            for (int64_t j = 0; j < cutoff.y; j++) {
                float v = (float)j * (float)step.y, angle = -2 * (float)M_PI * (u * x + v * y);
                float amplitude = masses[p] * cubic_spline(sqrtf(u * u + v * v) * radii[p]);
                entry[2 * j] += amplitude * cosf(angle);
                entry[2 * j + 1] += amplitude * sinf(angle);
            }
        }
    }
    return DC_OK;
}
