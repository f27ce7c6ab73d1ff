# Doubles an array by a kernel, or by host functions. WRONG plants a flaw in the quick one.
FAMILY(hosted, hosted.cu)
REFERENCE(reference.c)
BATCH()
TUNE(method, kernel, quick, absent)
HOST_FUNCTION(quick.c, cpu, quick)
HOST_FUNCTION(absent.c, cpu, absent)
FORMULA(twice, float, (x), x + x)

ARG(int, n)
IN(float, x, n)
OUT(float, y, n)
SCRATCH(float, spare, n)
BLOCK(32)
COVER(n)

CASE(some, n = 100)
