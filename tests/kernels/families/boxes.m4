# The TMA loads a box into each block of a cluster, and the last block stores it again. An array has
# the last `rank` of the five dimensions, and the others are 1.
FAMILY(boxes, boxes.cu)
BATCH()
NVCC_FLAGS(-Xptxas -suppress-async-bulk-multicast-advisory-warning)

AXIS(type, u16 = uint16_t, u8 = uint8_t, u32 = uint32_t, u64 = uint64_t)

ARG(int, rank)
ARG(int, swizzle)
ARG(int, blocks)
ARG(int, outer)                                 # the size of each dimension but the last
ARG(int, inner)
ARG(int, box_outer)
ARG(int, box_inner)
ARG(int, corner_outer)
ARG(int, corner_inner)
ARG(int, bytes)                                 # of a box
IN(TYPE, in1, rank == 1 ? inner : 0)
IN(TYPE, in2, rank == 2 ? outer : 0, inner)
IN(TYPE, in3, rank == 3 ? outer : 0, outer, inner)
IN(TYPE, in4, rank == 4 ? outer : 0, outer, outer, inner)
IN(TYPE, in5, rank == 5 ? outer : 0, outer, outer, outer, inner)
INOUT(TYPE, out2, rank == 2 ? outer : 0, inner)
INOUT(TYPE, out5, rank == 5 ? outer : 0, outer, outer, outer, inner)
OUT(uint8_t, tiles, blocks, bytes)

TENSOR_MAP(from1, in1, box_inner, swizzle, rank == 1)
TENSOR_MAP(from2, in2, (box_outer, box_inner), swizzle, rank == 2)
TENSOR_MAP(from3, in3, (box_outer, 1, box_inner), swizzle, rank == 3)
TENSOR_MAP(from4, in4, (box_outer, 1, box_outer, box_inner), swizzle, rank == 4)
TENSOR_MAP(from5, in5, (1, box_outer, 1, box_outer, box_inner), swizzle, rank == 5)
TENSOR_MAP(to2, out2, (box_outer, box_inner), swizzle, rank == 2)
TENSOR_MAP(to5, out5, (1, box_outer, 1, box_outer, box_inner), swizzle, rank == 5)

BLOCK(32)
CLUSTER(blocks)
GRID(blocks)
DYNAMIC_SHARED(bytes)
