/* Turns the values of a call in apache-tvm-ffi's convention into operands, and allocates tensors.
 */
#ifndef DIECAST_FFI_TENSORS_H
#define DIECAST_FFI_TENSORS_H

#include <tvm/ffi/c_api.h>

#include "diecast/description.h"

/* The tensor in a value, or NULL. */
static inline const DLTensor *dc_tensor_in(const TVMFFIAny *value)
{
    if (value->type_index == kTVMFFITensor)
        return (const DLTensor *)(value->v_obj + 1);
    return value->type_index == kTVMFFIDLTensorPtr ? value->v_ptr : NULL;
}

/* Sets an operand of the request from a tensor, a number or None. A tensor on a GPU sets the
 * request's device, which starts at -1, and its stream. */
dc_status dc_read_value(dc_request *request, int argument, const TVMFFIAny *value);

/* Allocates the OUT array that plan has measured, and makes it the operand. The caller owns
 * *tensor.
 */
dc_status dc_allocate_output(dc_request *request, int argument, TVMFFIAny *tensor);

/* Sets request->scratch.memory if the arrays are on a GPU, and their library has an allocator.
 * Otherwise it leaves that to the runtime, and *tensor as it is. */
dc_status dc_allocate_scratch(dc_request *request, TVMFFIAny *tensor);

#endif
