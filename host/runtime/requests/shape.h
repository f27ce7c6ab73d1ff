/* Matches the dimensions of an array or a list to the manifest's. Leading dimensions fold into the
 * first. If an element has several items, they are either a last dimension of their own, or
 * consecutive in the last dimension.
 *
 * request->id must be a built variant, whose type the operand has. */
#ifndef DIECAST_REQUESTS_SHAPE_H
#define DIECAST_REQUESTS_SHAPE_H

#include "requests/operand.h"

/* Checks the type and the shape of an array or a list, and gives its length in elements. The other
 * functions assume that this check has passed. */
dc_status dc_measure_operand(const dc_request *request, int argument, int64_t *length);

/* How many of the operand's dimensions make the manifest's first. */
int dc_count_folded(const dc_request *request, int argument);

/* The operand's size and stride along a dimension of the manifest, in elements. The first is for an
 * operand that dc_has_shape, and the second for one that has dc_strides_of. */
int64_t dc_size_along(const dc_request *request, int argument, int dimension);
int64_t dc_stride_along(const dc_request *request, int argument, int dimension);

/* The bytes from the start of an array's first item to the end of its last. */
uint64_t dc_bytes_spanned(const dc_request *request, int argument);

/* If the first dimension of an OUT array that was left out is that of a folded array, gives it
 * that array's leading dimensions instead. */
void dc_unfold_output(dc_request *request, int argument);

#endif
