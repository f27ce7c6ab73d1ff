DC_KERNEL
{
    const int lane = (int)threadIdx.x % 32, value = in[threadIdx.x];
    const unsigned mask = ~0U >> (32 - group) << (lane - lane % group);
    int *results = out + (size_t)8 * threadIdx.x;
#if DC_IS(votes)
    const struct {
        unsigned low : 3;
    } bits = {(unsigned)value % 8};
    /* NOLINTBEGIN(bugprone-narrowing-conversions): a vote is an int */
    results[0] = (int)__ballot_sync(mask, (long long)value * (1LL << 31));
    results[1] = __any_sync(mask, (long long)value * (1LL << 40)) != 0;
    results[2] = __all_sync(mask, (long long)(value | 1) * (1LL << 40)) != 0;
    results[3] = __syncthreads_count((long long)value * (1LL << 31));
    /* NOLINTEND(bugprone-narrowing-conversions) */
    results[4] = (int)__shfl_xor_sync(mask, bits.low + 0U, 1);
    results[5] = value % 2 ? (__activemask() >> lane & 1) == 1 : 1;
#elif DC_IS(matches)
    int are_equal = -1;
    results[0] = (int)__match_any_sync(mask, value % 3);
    results[1] = (int)__match_any_sync(mask, (long long)(value % 2) * (1LL << 40));
    results[2] = (int)__match_any_sync(mask, value % 2 ? 0.0F : -0.0F);
    results[3] = (int)__match_all_sync(mask, (int)threadIdx.x / 16, &are_equal);
    results[4] = are_equal != 0;
#else
    results[0] = __reduce_add_sync(mask, value);
    results[1] = __reduce_min_sync(mask, value);
    results[2] = __reduce_max_sync(mask, value);
    results[3] = (int)__reduce_min_sync(mask, (unsigned)value);
    results[4] = (int)__reduce_max_sync(mask, (unsigned)value);
    results[5] = (int)__reduce_and_sync(mask, (unsigned)value | 0xf0f0f0f0U);
    results[6] = (int)__reduce_or_sync(mask, (unsigned)value & 0x0f0f0f0fU);
    results[7] = (int)__reduce_xor_sync(mask, (unsigned)value);
#endif
}
