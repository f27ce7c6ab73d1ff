/* The arithmetic of an H100's tensor cores, on the tile of one mma.sync. */
#ifndef DIECAST_CPU_TENSOR_CORE_H
#define DIECAST_CPU_TENSOR_CORE_H

#include "diecast/generated/primitives.h"

enum { DC_TILE_M = 16, DC_TILE_N = 8, DC_ROW_BYTES = 32 };

/* The K elements of a row of A, or of a column of B. */
typedef struct {
    unsigned char bytes[DC_ROW_BYTES];
} dc_matrix_row;

/* Those elements as numbers, with the exponents that their formats store. */
typedef struct {
    double values[DC_ROW_BYTES];
    int16_t exponents[DC_ROW_BYTES];
    bool is_finite;
} dc_factors;

void dc_read_factors(dc_matrix_type type, bool is_wgmma, const dc_matrix_row *row,
                     dc_factors *factors);

/* Returns sum + a . b. A sum has the bits of a float, or of an int32_t. */
uint32_t dc_add_products(dc_matrix_type type, bool is_wgmma, uint32_t sum, const dc_factors *a,
                         const dc_factors *b);

#endif
