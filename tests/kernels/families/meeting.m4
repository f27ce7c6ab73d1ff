# Launches that wait for each other: each block adds 1 to the count, and waits until it is `goal`.
# The variants differ only in the size of their shared memory.
FAMILY(meeting, meeting.cu)

TUNE(words, 64, 6000, 12000)

ARG(int, blocks)
ARG(int, goal)
ARG(int, mark)
INOUT(int, count, 1)
OUT(int, marks, blocks)
ALIGNED(marks, WORDS == 64 ? 16 : 4)

BLOCK(64)
GRID(blocks)
