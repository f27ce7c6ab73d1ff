/* Both compilers must agree with these sizes and alignments. */
#define LAYOUT(type, size, alignment) \
    static_assert(sizeof(type) == (size) && __alignof__(type) == (alignment), #type)

#define COPY(type, load, store)                                         \
    for (size_t k = 0; k < sizeof *in / sizeof(type); k++)              \
        store((type *)&out[row] + k, load((const type *)&in[row] + k)); \
    row++
#define COPY_EACH_WAY(type)     \
    COPY(type, __ldg, __stwb);  \
    COPY(type, __ldca, __stcg); \
    COPY(type, __ldcg, __stcs); \
    COPY(type, __ldcs, __stwt); \
    COPY(type, __ldlu, __stcs); \
    COPY(type, __ldcv, __stcg)

DC_KERNEL
{
    LAYOUT(char1, 1, 1);
    LAYOUT(ushort1, 2, 2);
    LAYOUT(float1, 4, 4);
    LAYOUT(ulong1, 8, 8);
    LAYOUT(long2, 16, 16);
    LAYOUT(ulong3, 24, 8);
    LAYOUT(long4, 32, 16);
#if !defined(__CUDACC__) || __CUDACC_VER_MAJOR__ >= 13
    LAYOUT(ulonglong4_16a, 32, 16);
    LAYOUT(double4_32a, 32, 32);
#endif

    int row = 0;
    COPY_EACH_WAY(__nv_fp8_e4m3);
    COPY_EACH_WAY(__nv_fp8_e5m2);
    COPY_EACH_WAY(__half);
    COPY_EACH_WAY(nv_bfloat16);
    COPY_EACH_WAY(__half2);
    COPY_EACH_WAY(nv_bfloat162);
    COPY_EACH_WAY(dc_complex64);
    COPY_EACH_WAY(dc_complex128);
    COPY_EACH_WAY(float);
    COPY_EACH_WAY(int4);
    __builtin_assume(row > 0);
    *copied = make_int1(row).x + (int)make_long3(0, 1, 2).x;
}
