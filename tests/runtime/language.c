/* What a manifest can say, through the families numbers and staged. */
#include "numbers.h"
#include "staged.h"
#include "support.h"

/* A 16-bit float's value, from its definition. */
static double decode(unsigned bits, int fraction_bits)
{
    const int exponents = 1 << (15 - fraction_bits), bias = exponents / 2 - 1;
    const int exponent = (int)(bits & 0x7fff) >> fraction_bits;
    const double fraction = ldexp(bits % (1U << fraction_bits), -fraction_bits);
    const double size = exponent == exponents - 1 ? (fraction != 0 ? NAN : INFINITY)
                        : exponent == 0           ? ldexp(fraction, 1 - bias)
                                                  : ldexp(1 + fraction, exponent - bias);
    return bits >> 15 ? -size : size;
}

static unsigned narrow(bool is_half, float value)
{
    return is_half ? dc_float_to_half(value).bits : dc_float_to_bfloat16(value).bits;
}

START_TEST(every_16_bit_float_converts_exactly_and_ties_go_to_even)
{
    const bool is_half = _i == 0;
    const int fraction_bits = is_half ? 10 : 7;
    for (unsigned bits = 0; bits <= UINT16_MAX; bits++) {
        const double want = decode(bits, fraction_bits);
        const float got =
            is_half ? dc_half_to_float((dc_half){bits}) : dc_bfloat16_to_float((dc_bfloat16){bits});
        bool ok = isnan(want) ? isnan(got) && isnan(decode(narrow(is_half, got), fraction_bits))
                              : got == want && narrow(is_half, got) == bits;
        if (isfinite(want)) {
            double step = decode(bits + 1, fraction_bits) - want;
            step = isinf(step) ? want - decode(bits - 1, fraction_bits) : step;
            const float tie = (float)(want + step / 2);
            ok = ok && narrow(is_half, tie) == bits + bits % 2 &&
                 narrow(is_half, nextafterf(tie, 0)) == bits &&
                 narrow(is_half, nextafterf(tie, copysignf(INFINITY, tie))) == bits + 1;
        }
        if (!ok)
            ck_abort_msg("wrong near the bits %04x", bits);
    }
}
END_TEST

/* 1.5 has a product that needs rounding, to the nearest even, for every other input. */
START_TEST(kernels_round_16_bit_floats_as_the_host_does)
{
    static uint16_t in[1 << 16], out[1 << 16];
    numbers_args args = {enter(_i), COUNT(in), .alpha = {1.5, 0}, .in = in, .out = out};
    for (int i = 0; i < COUNT(in); i++)
        in[i] = (uint16_t)i;
    for (int is_half = 0; is_half < 2; is_half++) {
        const int fraction_bits = is_half ? 10 : 7;
        assert_ok(numbers_run(is_half ? NUMBERS_ID_HALF : NUMBERS_ID_BFLOAT, &args));
        for (int i = 0; i < COUNT(in); i++) {
            const float want = 1.5F * (float)decode(in[i], fraction_bits);
            if (isnan(want) ? !isnan(decode(out[i], fraction_bits))
                            : out[i] != narrow(is_half, want))
                ck_abort_msg("1.5 times %04x gave %04x", i, out[i]);
        }
    }
}
END_TEST

START_TEST(complex_numbers_and_an_optional_array)
{
    const dc_complex64 in = {3, 4}, offset = {100, 200};
    dc_complex64 out = {0};
    numbers_args args = {enter(_i), 1, .alpha = {1, 2}, .in = &in, .out = &out};
    assert_ok(numbers_run(NUMBERS_ID_C64, &args));
    ck_assert(out.re == 11 && out.im == 2);
    args.offset = &offset;
    assert_ok(numbers_run(NUMBERS_ID_C64, &args));
    ck_assert(out.re == 111 && out.im == 202);
    assert_fails(numbers_run(NUMBERS_ID_REAL, &args), DC_BAD_ARGUMENTS,
                 "alpha has the imaginary part 2, and is a float here");

    dc_complex128 wide = {0.1, 1}, result = {0};
    assert_ok(
        numbers_run(NUMBERS_ID_C128, &(numbers_args){args.dc, 1, {0, 1}, &wide, .out = &result}));
    ck_assert(result.re == 1 && result.im == 0.1);
}
END_TEST

START_TEST(the_host_reads_a_constant)
{
    ck_assert_int_eq(numbers_bytes_of(NUMBERS_ID_HALF), 2);
    ck_assert_int_eq(numbers_bytes_of(NUMBERS_ID_C128), 16);
    ck_assert_int_eq(numbers_bytes_of(NUMBERS_NONE), 0);
}
END_TEST

START_TEST(what_is_ruled_out_has_no_id)
{
    ck_assert_int_eq(STAGED_COUNT, 8);
    for (int id = 1; id < STAGED_COUNT; id++) {
        ck_assert_int_eq(staged_find(staged_name(id)), id);
        ck_assert_int_eq(staged_id(staged_style_of(id), staged_width_of(id)), id);
    }
    ck_assert_int_eq(staged_find("flagged"), STAGED_ID_FLAGGED_WIDTH64);
    const char *const reason = "staged: flagged+width32 does not exist; choose values that meet "
                               "REQUIRE(style != flagged || width > 32)";
    assert_fails(staged_kernels[staged_find("flagged+width=32")](NULL), DC_UNKNOWN_VARIANT, reason);
    ck_assert_int_eq(staged_find("oops"), STAGED_NONE);
    assert_fails(staged_kernels[staged_id(STAGED_STYLE_FLAGGED, 32)](NULL), DC_UNKNOWN_VARIANT,
                 reason);
}
END_TEST

START_TEST(passes_run_in_order_with_each_variants_source_and_flags)
{
    static const int marks[] = {[STAGED_STYLE_USUAL] = 1,
                                [STAGED_STYLE_FLAGGED] = 101,
                                [STAGED_STYLE_OTHER] = 2,
                                [STAGED_STYLE_RECENT] = 1};
    static const int sizes[] = {0, 1, 301};
    staged_args args = {enter(_i), .weights = {3, 1000}, .last_rows = 1};
    for (int id = 1; id < STAGED_COUNT; id++) {
        for (int s = 0; s < COUNT(sizes); s++) {
            int out[302] = {0};
            args.n = sizes[s];
            args.out = out;
            const dc_status status = staged_run(id, &args);
            if (status == DC_NO_CODE && staged_style_of(id) == STAGED_STYLE_RECENT)
                continue; /* this GPU, or ARCHS, is older than sm_80 */
            assert_ok(status);
            for (int i = 0; i < args.n; i++)
                assert_near(out[args.n - 1 - i], 3 * i + 1000 * (i % 2), 0, "[%d]", i);
            ck_assert_int_eq(out[args.n], marks[staged_style_of(id)]);
        }
    }
}
END_TEST

START_TEST(a_table_call_takes_its_scratch_from_the_caller)
{
    const int id = STAGED_ID_USUAL_WIDTH32;
    int out[3] = {0};
    size_t bytes = 0;
    staged_args args = {enter(_i), .n = 2, .weights = {5, 0}, .last_rows = 1};
    assert_ok(staged_scratch_bytes(STAGED_ID_USUAL_WIDTH64, &args, &bytes));
    ck_assert_uint_eq(bytes, 256 + 66 * sizeof(int4));
    assert_ok(staged_scratch_bytes(id, &args, &bytes));
    ck_assert_uint_eq(bytes, 256 + 34 * sizeof(int4));
    assert_fails(staged_scratch_bytes(id, &args, NULL), DC_BAD_ARGUMENTS, "bytes is NULL");

    char *memory = dc_alloc(args.dc, bytes + 16);
    args.out = dc_upload(args.dc, out, sizeof out);
    assert_fails(staged_kernels[id](&args), DC_BAD_ARGUMENTS,
                 "it needs 800 bytes of scratch memory, and dc_scratch has 0; get the size from "
                 "staged_scratch_bytes");
    args.dc_scratch = (dc_buffer){memory, bytes - 1};
    assert_fails(staged_kernels[id](&args), DC_BAD_ARGUMENTS, "dc_scratch has 799");
    args.dc_scratch = (dc_buffer){memory + 4, bytes};
    assert_fails(staged_kernels[id](&args), DC_BAD_ARGUMENTS, "dc_scratch is not aligned");
    args.dc_scratch = (dc_buffer){memory + 16, bytes};
    assert_ok(staged_kernels[id](&args));
    assert_ok(dc_download(args.dc, out, args.out, sizeof out));
    ck_assert(out[0] == 5 && out[1] == 0 && out[2] == 1);
    dc_free(args.dc, memory);
    dc_free(args.dc, args.out);
}
END_TEST

START_TEST(a_bad_last_pass_stops_the_first)
{
    int out[3] = {7, 7, 7};
    staged_args args = {enter(ON_PORTABLE), .n = 2, .last_rows = 65536, .out = out};
    assert_fails(staged_run(1, &args), DC_BAD_ARGUMENTS,
                 "staged: usual+width32: pass mark: grid.y would be 65536; choose arguments that "
                 "keep it from 0 to 65535");
    ck_assert(out[0] == 7 && out[1] == 7);
    args.last_rows = 0;
    assert_ok(staged_run(1, &args));
    ck_assert(out[0] == 0 && out[2] == 7);
}
END_TEST

void add_tests(void)
{
    add_loop(every_16_bit_float_converts_exactly_and_ties_go_to_even, 2);
    add_on(kernels_round_16_bit_floats_as_the_host_does, CPU_AND_GPU);
    add_on(complex_numbers_and_an_optional_array, CPU_AND_GPU);
    add_test(the_host_reads_a_constant);
    add_test(what_is_ruled_out_has_no_id);
    add_on(passes_run_in_order_with_each_variants_source_and_flags, CPU_AND_GPU);
    add_on(a_table_call_takes_its_scratch_from_the_caller, CPU_AND_GPU);
    add_test(a_bad_last_pass_stops_the_first);
}
