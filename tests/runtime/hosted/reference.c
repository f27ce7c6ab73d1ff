DC_REFERENCE
{
    for (int i = 0; i < n; i++)
        y[i] = 2 * x[i];
}
