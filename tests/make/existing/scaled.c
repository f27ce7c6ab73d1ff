DC_REFERENCE
{
    for (size_t i = 0; i < n; i++)
#if DC_IS(f16)
        y[i] = dc_float_to_half(dc_half_to_float(x[i]) * by);
#else
        y[i] = x[i] * by;
#endif
}
