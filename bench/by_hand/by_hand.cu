/* The search of kernels/chains as one would write it by hand: a whole chain for each nonce. */
#include "../../kernels/chains/categories.h"
#include "../../kernels/chains/match.h"

#if CALL

#define SWITCH(k, ...) SWITCH_OF(k, __VA_ARGS__)
/* clang-format off */
#define SWITCH_OF(k, f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11)                       \
    switch (k) {                                                                             \
    case 0: x = f0(x); break;  case 1: x = f1(x); break;    case 2: x = f2(x); break;        \
    case 3: x = f3(x); break;  case 4: x = f4(x); break;    case 5: x = f5(x); break;        \
    case 6: x = f6(x); break;  case 7: x = f7(x); break;    case 8: x = f8(x); break;        \
    case 9: x = f9(x); break;  case 10: x = f10(x); break;  default: x = f11(x); break;      \
    }
/* clang-format on */

/* After its first digit, a nonce fits in 32 bits. */
DC_INLINE uint32_t run_chain(uint64_t nonce, uint32_t x)
{
    uint32_t rest = (uint32_t)(nonce / 12);
    SWITCH((uint32_t)(nonce % 12), OFFSET_FUNCTIONS)
    SWITCH(rest % 12, SCALE_FUNCTIONS)
    SWITCH((rest /= 12) % 12, SPREAD_FUNCTIONS)
    SWITCH((rest /= 12) % 12, TURN_FUNCTIONS)
    SWITCH((rest /= 12) % 12, MASK_FUNCTIONS)
    SWITCH((rest /= 12) % 12, POWER_FUNCTIONS)
    SWITCH((rest /= 12) % 12, SHUFFLE_FUNCTIONS)
    SWITCH((rest /= 12) % 12, BRANCH_FUNCTIONS)
    SWITCH(rest / 12, FINISH_FUNCTIONS)
    return x;
}

#else

__constant__ uint32_t (*functions[STAGES][FUNCTIONS_IN_STAGE])(uint32_t) = ALL_FUNCTIONS;

DC_INLINE uint32_t run_chain(uint64_t nonce, uint32_t x)
{
    uint32_t rest = (uint32_t)(nonce / 12);
    x = functions[0][nonce % 12](x);
    DC_UNROLL
    for (int stage = 1; stage < STAGES; stage++, rest /= 12)
        x = functions[stage][rest % 12](x);
    return x;
}

#endif

DC_KERNEL { forget(nearest); }

DC_PASS(search)
{
    const uint32_t thread = blockIdx.x * blockDim.x + threadIdx.x;
    candidate best = NO_CANDIDATE;
    for (uint64_t nonce = first + thread; nonce < end; nonce += THREADS) {
        const uint32_t result = run_chain(nonce, seed);
        if (may_win(&best, result))
            consider(&best, nonce, result, target, nearest);
    }
    submit(&matches[thread], best);
}

DC_PASS(choose) { break_ties(nearest, &matches[blockIdx.x * blockDim.x + threadIdx.x]); }
