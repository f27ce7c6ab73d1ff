#include "tensors.h"

#include <tvm/ffi/extra/c_env_api.h>

#include "requests/operand.h"

/* bits is 0 where any size will do. */
static const struct {
    uint8_t code, bits;
    dc_number_kind kind;
} numbers[] = {{kDLFloat, 32, DC_FLOAT},
               {kDLBfloat, 16, DC_BFLOAT16},
               {kDLFloat, 16, DC_HALF},
               {kDLFloat, 64, DC_DOUBLE},
               {kDLInt, 0, DC_SIGNED},
               {kDLUInt, 0, DC_UNSIGNED},
               {kDLBool, 8, DC_BOOL},
               {kDLComplex, 64, DC_COMPLEX64},
               {kDLComplex, 128, DC_COMPLEX128},
               {kDLFloat8_e4m3fn, 8, DC_FP8_E4M3},
               {kDLFloat8_e5m2, 8, DC_FP8_E5M2}};
enum { NUMBER_COUNT = sizeof numbers / sizeof *numbers };

static dc_number_kind kind_of(DLDataType type)
{
    for (int i = 0; i < NUMBER_COUNT && type.lanes == 1 && type.bits % 8 == 0; i++)
        if (numbers[i].code == type.code && (!numbers[i].bits || numbers[i].bits == type.bits))
            return numbers[i].kind;
    return DC_NOT_A_NUMBER;
}

/* The dtype of the numbers that make up an element. A struct is given as bytes. */
static DLDataType items_of(const dc_type *type)
{
    for (int i = 0; i < NUMBER_COUNT; i++)
        if (numbers[i].kind == type->kind)
            return (DLDataType){numbers[i].code, (uint8_t)(8 * type->number_size), 1};
    return (DLDataType){kDLUInt, 8, 1};
}

static dc_status read_device(dc_request *request, int argument, DLDevice device)
{
    dc_operand *operand = &request->operands[argument];
    operand->form = DC_HOST_ARRAY;
    if (device.device_type == kDLCPU || device.device_type == kDLCUDAHost)
        return DC_OK;
    if (device.device_type != kDLCUDA && device.device_type != kDLCUDAManaged)
        return dc_refuse_operand(request, argument,
                                 "is on a device of DLPack's type %d; move it to CUDA or the CPU",
                                 (int)device.device_type);
    if (request->device >= 0 && request->device != device.device_id)
        return dc_refuse_operand(request, argument,
                                 "is on device %d, and an earlier array on device %d; move them to "
                                 "one",
                                 device.device_id, request->device);
    if (request->device < 0)
        request->where.stream = TVMFFIEnvGetStream(kDLCUDA, device.device_id);
    request->device = device.device_id;
    operand->form = DC_DEVICE_ARRAY;
    return DC_OK;
}

static dc_status read_tensor(dc_request *request, int argument, const DLTensor *tensor)
{
    dc_operand *operand = &request->operands[argument];
    if (tensor->ndim > DC_MOST_DIMENSIONS)
        return dc_refuse_operand(request, argument, "has over %d dimensions; reshape it",
                                 DC_MOST_DIMENSIONS);
    operand->kind = kind_of(tensor->dtype);
    operand->size = tensor->dtype.bits / 8;
    operand->data = (char *)tensor->data + tensor->byte_offset;
    operand->rank = tensor->ndim;
    operand->count = 1;
    bool has_gaps = false, runs_backwards = false;
    for (int i = tensor->ndim - 1; i >= 0; i--) {
        const bool has_stride = tensor->strides && tensor->shape[i] > 1;
        has_gaps |= has_stride && tensor->strides[i] != operand->count;
        runs_backwards |= has_stride && tensor->strides[i] < 0;
        operand->count *= operand->shape[i] = tensor->shape[i];
    }
    if (operand->count == 0 && request->family->arguments[argument].is_optional) {
        operand->form = DC_NULL; /* JAX cannot pass None */
        return DC_OK;
    }
    if (operand->kind == DC_NOT_A_NUMBER)
        return dc_refuse_operand(
            request, argument,
            "holds items of DLPack's code %d, of %d bits, which no kernel takes; "
            "convert it",
            tensor->dtype.code, tensor->dtype.bits * tensor->dtype.lanes);
    operand->scalar.strides = has_gaps && operand->count > 0 ? tensor->strides : NULL;
    if (operand->scalar.strides && !dc_has_strides(request, argument))
        return dc_refuse_operand(request, argument,
                                 "is not C-contiguous; pass a contiguous array, or give it STRIDES "
                                 "in the manifest");
    if (operand->scalar.strides && runs_backwards)
        return dc_refuse_operand(request, argument, "has a stride that is negative; pass a copy");
    return read_device(request, argument, tensor->device);
}

dc_status dc_read_value(dc_request *request, int argument, const TVMFFIAny *value)
{
    const dc_argument *declared = &request->family->arguments[argument];
    const DLTensor *tensor = dc_tensor_in(value);
    dc_operand *operand = &request->operands[argument];
    if (tensor)
        return read_tensor(request, argument, tensor);
    if (value->type_index == kTVMFFINone) {
        operand->form = declared->is_optional ? DC_NULL : DC_LEFT_OUT;
        return DC_OK;
    }
    if (value->type_index != kTVMFFIInt && value->type_index != kTVMFFIBool &&
        value->type_index != kTVMFFIFloat)
        return dc_refuse_operand(request, argument,
                                 "got a value of another kind; pass a %s. %s_signature() gives the "
                                 "order of the arguments",
                                 declared->length ? "tensor" : "number", request->family->name);
    operand->form = DC_SCALAR;
    operand->kind = value->type_index == kTVMFFIFloat ? DC_DOUBLE : DC_SIGNED;
    operand->size = sizeof value->v_int64;
    operand->scalar.integer = value->v_int64; /* or the bits of the real */
    return DC_OK;
}

/* Allocates from the library of the call's tensors, on their device. */
static dc_status allocate(const dc_request *request, const char *name, DLTensor like,
                          TVMFFIAny *tensor)
{
    TVMFFIObjectHandle made = NULL;
    like.device =
        request->device < 0 ? (DLDevice){kDLCPU, 0} : (DLDevice){kDLCUDA, request->device};
    if (TVMFFIEnvTensorAlloc(&like, &made) == 0) {
        *tensor = (TVMFFIAny){.type_index = kTVMFFITensor, .v_obj = made};
        return DC_OK;
    }
    TVMFFIErrorMoveFromRaised(&made);
    const TVMFFIByteArray cause = ((const TVMFFIErrorCell *)((TVMFFIObject *)made + 1))->message;
    dc_fail(DC_OUT_OF_MEMORY, "%s: there is no room for %s: %.*s", request->family->name, name,
            (int)cause.size, cause.data);
    TVMFFIObjectDecRef(made);
    return DC_OUT_OF_MEMORY;
}

dc_status dc_allocate_output(dc_request *request, int argument, TVMFFIAny *tensor)
{
    dc_operand *operand = &request->operands[argument];
    const dc_type *type = dc_type_of(request, argument);
    DLTensor like = {.ndim = operand->rank, .dtype = items_of(type), .shape = operand->shape};
    if (!TVMFFIEnvGetDLPackManagedTensorAllocator())
        return dc_refuse_operand(request, argument,
                                 "is missing, and the tensors' library offers no allocator; pass "
                                 "the OUT arrays after the inputs");
    if (type->size > like.dtype.bits / 8)
        like.shape[like.ndim++] = type->size / (like.dtype.bits / 8);
    const dc_status status =
        allocate(request, request->family->arguments[argument].name, like, tensor);
    return status == DC_OK ? dc_read_value(request, argument, tensor) : status;
}

dc_status dc_allocate_scratch(dc_request *request, TVMFFIAny *tensor)
{
    int64_t bytes = (int64_t)request->scratch.bytes;
    if (bytes == 0 || request->device < 0 || !TVMFFIEnvGetDLPackManagedTensorAllocator())
        return DC_OK;
    const DLTensor like = {.ndim = 1, .dtype = {kDLUInt, 8, 1}, .shape = &bytes};
    const dc_status status = allocate(request, "its scratch", like, tensor);
    if (status == DC_OK)
        request->scratch.memory =
            (char *)dc_tensor_in(tensor)->data + dc_tensor_in(tensor)->byte_offset;
    return status;
}
