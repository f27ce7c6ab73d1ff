DC_REFERENCE
{
    for (int i = 0; i < n; i++) {
        y[i] = DC_NARROW(REAL, DC_WIDEN(REAL, alpha) * DC_WIDEN(REAL, x[i]));
        sums[i].x = dc_half_to_float(pairs[i].y) + (float)longs[i].y;
    }
}
