DC_REFERENCE
{
    for (int i = 0; i < n / 2; i++) {
        const float first = data[i];
        data[i] = data[n - 1 - i];
        data[n - 1 - i] = first;
    }
}
