DC_REFERENCE
{
    for (int i = 0; i < n; i++)
        y[i] = (float)i * (1 - 2 * NEGATE);
}
