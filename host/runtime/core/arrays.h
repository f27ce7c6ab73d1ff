/* Checks a call's arrays, and places its SCRATCH arrays in one buffer. */
#ifndef DIECAST_CORE_ARRAYS_H
#define DIECAST_CORE_ARRAYS_H

#include "diecast/generated/family.h"

size_t dc_array_count(const dc_call *call);

/* These read and set the pointer that the kernel will get. */
void *dc_array_pointer(const dc_array *array);
void dc_point_array(const dc_array *array, void *pointer);

/* Refuses a length that is negative, or whose size in bytes overflows. The two functions that
 * follow assume that this check has passed. */
dc_status dc_check_lengths(const dc_call *call);
size_t dc_array_bytes(const dc_array *array);
size_t dc_scratch_bytes(const dc_call *call);

/* Refuses NULL for an array that is neither OPTIONAL nor empty. */
dc_status dc_check_pointers(const dc_call *call);

/* Points the SCRATCH arrays into buffer, or refuses a buffer that is too small or misaligned. */
dc_status dc_place_scratch(const dc_call *call, dc_buffer buffer);

#endif
