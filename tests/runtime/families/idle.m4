# A kernel that needs no memory.
FAMILY(idle, idle.cu)
ARG(int, unused)
BLOCK(1)
GRID(1)
