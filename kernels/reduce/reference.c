/* The right answer, from one loop in long double, which holds every int32 sum exactly. */

static inline long double plus(const TYPE *values, int64_t n)
{
    long double sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (int64_t i = 0; i < n; i++)
        sum += (long double)values[i];
    const bool is_integer = (TYPE)0.5 == 0;
    return is_integer ? (int32_t)(uint32_t)(int64_t)sum : sum;
}

static inline long double lesser(const TYPE *values, int64_t n)
{
    long double least = (long double)HIGHEST;
#pragma omp parallel for reduction(min : least)
    for (int64_t i = 0; i < n; i++)
        if (isless((long double)values[i], least))
            least = (long double)values[i];
    return least;
}

static inline long double greater(const TYPE *values, int64_t n)
{
    long double most = (long double)LOWEST;
#pragma omp parallel for reduction(max : most)
    for (int64_t i = 0; i < n; i++)
        if (isgreater((long double)values[i], most))
            most = (long double)values[i];
    return most;
}

DC_REFERENCE { *result = (TYPE)OP(values, n); }
