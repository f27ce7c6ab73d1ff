DC_REFERENCE
{
    for (int i = 0; i < n; i++) {
        y[i] = x[i] + x[i];
        total[i] = x[i] + total[i];
        signs[i] = signbit(x[i]) ? -1 : 1;
    }
}
