/* A dequantizing function for each format. Four threads share a quantized block. The thread with a
 * given part gets the weights 4 * part to 4 * part + 3 of each half of the block. */
#ifndef QMATVEC_DEQUANTIZE_H
#define QMATVEC_DEQUANTIZE_H

enum { PARTS = 4 };

typedef struct {
    float4 first, second;
} weight_part;

/* Reads four bytes as two 16-bit halves, since quantized blocks are aligned to only 2 bytes. */
DC_INLINE unsigned four_bytes(const void *quants, int word)
{
    const uint16_t *halves = (const uint16_t *)quants + 2 * (ptrdiff_t)word;
    return __byte_perm(halves[0], halves[1], 0x5410);
}

/* Computes scale * (byte - zero) for each byte, without the slow conversion from integer to float.
 * Putting a byte into bits 8 to 15 of the float 2^15 gives the float 2^15 + byte. Nothing is
 * rounded: scale has 11 significant bits, and 2^15 + zero has at most 13. */
DC_INLINE float4 scale_bytes(unsigned bytes, float zero, float scale)
{
    const unsigned base = 0x47000000;
    const float offset = -(32768 + zero) * scale;
    return make_float4(fmaf(__uint_as_float(__byte_perm(bytes, base, 0x7404)), scale, offset),
                       fmaf(__uint_as_float(__byte_perm(bytes, base, 0x7414)), scale, offset),
                       fmaf(__uint_as_float(__byte_perm(bytes, base, 0x7424)), scale, offset),
                       fmaf(__uint_as_float(__byte_perm(bytes, base, 0x7434)), scale, offset));
}

DC_INLINE weight_part dequantize_q4(const qmatvec_q4 *block, int part)
{
    const float scale = dc_half_to_float(block->scale);
    const unsigned bytes = four_bytes(block->quants, part);
    weight_part result = {scale_bytes(bytes & 0x0f0f0f0f, 8, scale),
                          scale_bytes(bytes & 0xf0f0f0f0, 8 * 16, scale / 16)};
    return result;
}

/* Flipping a signed byte's top bit adds 128 to it. */
DC_INLINE weight_part dequantize_q8(const qmatvec_q8 *block, int part)
{
    const float scale = dc_half_to_float(block->scale);
    weight_part result = {
        scale_bytes(four_bytes(block->quants, part) ^ 0x80808080, 128, scale),
        scale_bytes(four_bytes(block->quants, part + PARTS) ^ 0x80808080, 128, scale)};
    return result;
}

#endif
