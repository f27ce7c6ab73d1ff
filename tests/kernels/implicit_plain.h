/* The formulas of kernels/implicit/implicit.m4, as one would write them for float. */

DC_INLINE float squared(float x) { return x * x; }

DC_INLINE float plain_joined(float a, float b, float k)
{
    return fminf(a, b) - squared(fmaxf(k - fabsf(a - b), 0)) / (4 * k);
}

DC_INLINE float plain_torus(float x, float y, float z)
{
    return sqrtf(squared(sqrtf(x * x + y * y) - 0.8F) + z * z) - 0.12F;
}

DC_INLINE float plain_rings(float x, float y, float z)
{
    return plain_joined(plain_joined(plain_torus(x, y, z), plain_torus(y, z, x), 0.15F),
                        plain_torus(z, x, y), 0.15F);
}

DC_INLINE float plain_sheet(float x, float y, float z)
{
    return fabsf(sinf(x) * cosf(y) + sinf(y) * cosf(z) + sinf(z) * cosf(x)) - 0.3F;
}

DC_INLINE float plain_gyroid(float x, float y, float z)
{
    return -plain_joined(-(plain_sheet(7 * x, 7 * y, 7 * z) / 10),
                         -(sqrtf(x * x + y * y + z * z) - 0.95F), 0.03F);
}
