/* The right answer, from one loop in long double, which holds every int32 sum exactly. */

static inline long double plus(const TYPE *values, int64_t n)
{
    long double sum = 0;
    for (int64_t i = 0; i < n; i++)
        sum += (long double)values[i];
    const bool is_integer = (TYPE)0.5 == 0;
    return is_integer ? (int32_t)(uint32_t)(int64_t)sum : sum;
}

static inline long double extreme(const TYPE *values, int64_t n, long double start,
                                  long double (*choose)(long double, long double))
{
    for (int64_t i = 0; i < n; i++)
        start = choose(start, (long double)values[i]);
    return start;
}

static inline long double lesser(const TYPE *values, int64_t n)
{
    return extreme(values, n, (long double)HIGHEST, fminl);
}

static inline long double greater(const TYPE *values, int64_t n)
{
    return extreme(values, n, (long double)LOWEST, fmaxl);
}

DC_REFERENCE { *result = (TYPE)OP(values, n); }
