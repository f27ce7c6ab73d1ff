static double kept_at(double cycles)
{
    const double past = (fabs(cycles) - 0.45) / 0.05;
    return past <= 0 ? 1 : past >= 1 ? 0 : 1 - 3 * pow(past, 2) + 2 * pow(past, 3);
}

DC_REFERENCE
{
    REAL *next = spectrum;
    for (int row = 0; row < samples.x; row++) {
        const int i = 2 * row <= samples.x ? row : row - samples.x;
        for (int k = 0; k < 2 * (samples.y / 2 + 1); k++)
            *next++ *= (REAL)(kept_at(i * step.x) * kept_at(floor(k / 2.0) * step.y));
    }
}
