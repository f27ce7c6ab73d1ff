#ifndef CHOOSING_HELPERS
#define CHOOSING_HELPERS
static __device__ int negated(int x) { return -x; }
DC_INLINE void store_sum(double *to, const int *from, int (*f)(int)) { *to = f(from[0] + from[1]); }
DC_INLINE void store_last(double *to, const int *from, int (*f)(int)) { *to = f(from[1]); }
DC_INLINE const char *word_yes(void) { return "yes"; }
DC_INLINE const char *word_no(void) { return "no"; }

/* A nonce that does not exist spoils the count. */
DC_INLINE bool is_odd(uint64_t nonce, uint32_t result, uint32_t *visits)
{
    if (nonce >= TINY_COUNT)
        atomicAdd(visits, 1000U);
    return result % 2 == 1;
}
#endif

DC_INLINE REAL real_half(REAL x) { return x / 2; }
DC_INLINE REAL real_twice(REAL x) { return x * 2; }

/* A nonce outside the range lands on the first. */
#define RECORD(nonce, result)                                                        \
    {                                                                                \
        const uint64_t place = (nonce)-first < (uint64_t)length ? (nonce)-first : 0; \
        atomicAdd(&visits[place], 1U);                                               \
        atomicAdd(&results[place], result);                                          \
    }

DC_KERNEL
{
    /* Four threads each use another selector, two of them out of range. */
    if (job == CHOOSING_SIGNATURES && blockIdx.z == 0 && threadIdx.x < 4 && !threadIdx.y &&
        !threadIdx.z) {
        const int64_t selectors[] = {0, 1, -1, (int64_t)1 << 32}, k = selectors[threadIdx.x];
        const int from[] = {3, 4};
        double *own = &numbers[(size_t)8 * threadIdx.x];
        own[0] = 99;
        store(k, &own[0], from, negated);
        own[1] = constant(k) ? *constant(k) : 0;
        own[2] = (double)resize(k, 3);
        own[3] = unpack(k, 80, 5).low;
        own[4] = fold(k, 0x30001);
        own[5] = tiny(threadIdx.x == 2 ? TINY_COUNT : 17 * (uint64_t)k, 1);
        own[6] = keyed(35 * (uint64_t)k, 80, 5);
        own[7] = deep(k == 1 ? DEEP_COUNT - 1 : (uint64_t)k, 1);
    }
    if (job == CHOOSING_TINY)
        DC_SWEEP (tiny, first, end, nonce, result, CHOOSING_SEED)
            RECORD(nonce, result)
    if (job == CHOOSING_SINGLE)
        DC_SWEEP (single, first, end, nonce, result, CHOOSING_SEED)
            RECORD(nonce, result)
    if (job == CHOOSING_DEEP)
        DC_SWEEP (deep, first, end, nonce, result, CHOOSING_SEED)
            RECORD(nonce, result)
    if (job == CHOOSING_KEYED)
        DC_SWEEP (keyed, first, end, nonce, result, CHOOSING_SEED, CHOOSING_KEY)
            RECORD(nonce, result)
    if (job == CHOOSING_NARROWED)
        DC_SWEEP (narrowed, first, end, nonce, result, CHOOSING_SEED)
            RECORD(nonce, result)
    if (job == CHOOSING_ODD_RESULTS)
        DC_SWEEP_WHERE (tiny, first, end, nonce, result, is_odd(nonce, result, visits),
                        CHOOSING_SEED)
            RECORD(nonce, result)
    if (job == CHOOSING_BREAK) {
        DC_SWEEP (tiny, first, end, nonce, result, CHOOSING_SEED) {
            if (nonce < 6)
                continue;
            RECORD(nonce, result)
            break;
        }
    }
}
