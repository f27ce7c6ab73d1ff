DC_REFERENCE
{
    for (int64_t row = 0; row < rows; row++) {
        double sum = 0;
        for (uint32_t c = 0; c < columns; c++)
            sum += POSITIVE && in[row * columns + c] < 0 ? 0 : in[row * columns + c];
        sums[row] = (float)(sum * by.factor + by.shift);
    }
}
