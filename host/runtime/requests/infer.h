/* Infers the integer arguments that a request left out, from the lengths and shapes of its arrays.
 * An array determines an integer if its length, or one of its dimensions or strides, depends on no
 * other unknown argument, and exactly one value of the integer makes it match the operand. */
#ifndef DIECAST_REQUESTS_INFER_H
#define DIECAST_REQUESTS_INFER_H

#include "diecast/description.h"

/* Evaluates a dc_part of an array. Returns INT64_MAX if a scalar in args does not fit the variant's
 * type. */
int64_t dc_evaluate_part(const dc_request *request, const void *args, int array, int part);

/* The stride, in elements, that the operand of an array with STRIDES has along one dimension. args
 * must have the scalars of its dimensions. Sets *matters to false if any stride would serve, as for
 * a dimension of size 1; the result is then that of a contiguous array. */
int64_t dc_operand_stride(const dc_request *request, const void *args, int array, int dimension,
                          bool *matters);

/* Sets every scalar that was left out, both as an operand and in args, or fails. lengths has the
 * length of each array operand, and -1 for the other arguments. For each scalar that is inferred,
 * sources gets the index of the array that determined it. */
dc_status dc_infer_scalars(dc_request *request, const int64_t *lengths, int *sources, void *args);

#endif
