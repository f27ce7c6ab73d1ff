# A pass for each launch attribute. A pass runs only if its count is not 0.
FAMILY(teams, teams.cu)
HEADER(teams_types.h)

ARG(int, divisor)
ARG(int, x)                                     # the size of a cluster
ARG(int, y)
ARG(int, clusters)                              # along each of x and y
ARG(int, spare)                                 # threads of the COVER that make no whole cluster
ARG(int, rounds)
ARG(int, blocks)                                # of the cooperative pass; 0 for all that fit
ARG(int, links)
ARG(int, shared_bytes)
OUT(int, facts, 6)
OUT(int, heard, clusters * y, clusters * x, 3)
INOUT(int, ring, rounds ? 1000 : 0)
INOUT(int, chain, links)
SCRATCH(int, next, rounds ? 1000 + DC_MULTIPROCESSORS : 0)
PRECONDITION(divisor > 0, "divisor is not positive; make it so")

DERIVED(int16_t, square, lround(pow(divisor, 2)))
DERIVED(teams_divisor, by_square, teams_prepare_divisor(square))
DERIVED(int, multiprocessors, DC_MULTIPROCESSORS)
DERIVED(int, occupancy, DC_OCCUPANCY)
DERIVED(int, residents, DC_RESIDENT_BLOCKS)

BLOCK(square % 7 + 1)
GRID(DC_MULTIPROCESSORS)
DYNAMIC_SHARED(shared_bytes)

PASS(clustered)
BLOCK(64)
CLUSTER(x, y)
COVER(clusters * x * 64 - spare, clusters * y)
DYNAMIC_SHARED(sizeof(int))

PASS(cooperative)
BLOCK(96)
COOPERATIVE()
GRID(!rounds ? 0 : blocks ? blocks : DC_RESIDENT_BLOCKS)

PASS(slow)
BLOCK(32)
COVER(links)

PASS(dependent)
BLOCK(32)
DEPENDENT()
COVER(links)
