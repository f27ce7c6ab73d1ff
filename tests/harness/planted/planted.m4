# Each variant but the sound ones has one flaw, for the harness to find.
FAMILY(planted, planted.cu)
REFERENCE(reference.c)
BATCH(work)

TUNE(flaw, shifted = 1, sound = 0, unwritten = 2, not_a_number = 3, overrun = 4, crash = 5,
    underrun = 6, hang = 7, input_written = 8, scratch_overrun = 9, scratch_read = 10,
    overread = 11, miscounted = 12, inexact = 13, shared_overrun = 14, overflow = 15,
    also_sound = 0)

ARG(int, n)
IN(float, x, n)
INOUT(float, total, n)
OUT(float, y, n)
OUT(int, signs, n)
SCRATCH(float, spare, n)

BLOCK(64)
COVER(n)
DYNAMIC_SHARED(64 * sizeof(float))

CASE(odd, n = 1000)
