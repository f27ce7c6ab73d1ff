# 15 combinations, which the fake clock of searching.c makes quick at different shapes.
FAMILY(searched, searched.cu)
REFERENCE(reference.c)
WISDOM(wisdom)

SEARCH(a, 2, 1, 3, 4)
SEARCH(b, 1..4)
CONSTANT(int, area, A * B)
REQUIRE(area < 16)

ARG(int, rows)
ARG(int, columns)
OUT(float, y, rows, columns)
PRECONDITION(AREA != 9, "9 is refused")
SIZE(rows, columns)

BLOCK(32)
COVER(rows * columns)

CHECK_CASE(seven, rows = 7, columns = 1)
CASE(tall, rows = 50, columns = 2)
CASE(wide, rows = 2, columns = 60)
