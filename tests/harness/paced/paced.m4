# Siblings that the fake clock of tuning.c makes quick at different sizes.
FAMILY(paced, paced.cu)
REFERENCE(reference.c)
BATCH()

FLAG(negate)
TUNE(quick_at, never = 0, few = 1, many = 2, wrongly = 3)

ARG(int, n)
OUT(float, y, n)
PRECONDITION(QUICK_AT != 2 || n != 5001, "many cannot do 5001")

BLOCK(32)
COVER(n)

CHECK_CASE(seven, n = 7)
CASE(small, n = 10)
CASE(large, n = 10000)
