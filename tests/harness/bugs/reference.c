static double sum_of(const float *x, int first, int count)
{
    double sum = 0;
    for (int i = first; i < first + count; i++)
        sum += x[i];
    return sum;
}

static double value_of(answer wanted, const float *x, int i)
{
    double largest = x[i];
    switch (wanted) {
    case MIRRORED:
        return x[i - i % THREADS + THREADS - 1 - i % THREADS];
    case PREVIOUS:
        return i > 0 ? x[i - 1] : 0;
    case WARP_SUM:
        return sum_of(x, i - i % 32, 32);
    case WARP_MAXIMUM:
        for (int other = i - i % 32; other < i - i % 32 + 32; other++)
            largest = fmax(largest, x[other]);
        return largest;
    case BLOCK_SUM:
        return sum_of(x, i - i % THREADS, THREADS);
    case GRID_SUM:
        return sum_of(x, 0, LENGTH);
    default:
        return 2.0 * x[i];
    }
}

DC_REFERENCE
{
#define ANSWER(name, answer, report) answer,
    static const answer answers[] = {JOBS(ANSWER)};
    for (int i = 0; answers[job] != TOTAL && i < LENGTH; i++)
        y[i] = (float)value_of(answers[job], x, i);
    if (answers[job] == TOTAL)
        *total = (float)sum_of(x, 0, LENGTH);
}
