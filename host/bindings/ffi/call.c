/* The functions that a library of dc-ffi exports, in apache-tvm-ffi's convention. This file is
 * compiled for each family, with its symbol in DC_ENTRY_POINT. docs/frameworks.md is the manual. */
#include <string.h>

#include "core/lookup.h"
#include "diecast/tokens.h"
#include "requests/operand.h"
#include "tensors.h"

extern const dc_description dc_this_family;
static const dc_description *const family = &dc_this_family;

/* A call gives the arguments group by group, and within a group in the manifest's order. */
typedef enum { INPUTS, OUTPUTS, SCALARS, EXTENTS, GROUP_COUNT } group;

static group group_of(int argument)
{
    const dc_argument *declared = &family->arguments[argument];
    if (declared->length)
        return declared->access == DC_OUT ? OUTPUTS : INPUTS;
    return family->is_extent[argument] ? EXTENTS : SCALARS;
}

static dc_message signature(void)
{
    dc_message text = {0};
    dc_append(&text, "%s(", family->name);
    for (group current = INPUTS; current < GROUP_COUNT; current++)
        for (int i = 0; i < family->argument_count; i++)
            if (group_of(i) == current)
                dc_append(&text, current == EXTENTS || current == OUTPUTS ? "[%s], " : "%s, ",
                          family->arguments[i].name);
    dc_append(&text, "[term])");
    return text;
}

/* The values of a call that have not been read yet. */
typedef struct {
    const TVMFFIAny *next, *end;
} values;

/* Takes a string from the end of the values. */
static dc_status read_term(values *rest, char term[DC_NAME_SIZE])
{
    const TVMFFIAny *last = rest->next < rest->end ? rest->end - 1 : NULL;
    TVMFFIByteArray text = {NULL, 0};
    *term = '\0';
    if (last && last->type_index == kTVMFFIRawStr)
        text = (TVMFFIByteArray){last->v_c_str, strlen(last->v_c_str)};
    else if (last && last->type_index == kTVMFFISmallStr)
        text = (TVMFFIByteArray){last->v_bytes, last->small_str_len};
    else if (last && last->type_index == kTVMFFIStr)
        text = *(const TVMFFIByteArray *)(last->v_obj + 1);
    else
        return DC_OK;
    if (text.size >= DC_NAME_SIZE)
        return dc_fail(DC_UNKNOWN_VARIANT,
                       "%s: the term is longer than any variant's name; shorten it", family->name);
    memcpy(term, text.data, text.size);
    term[text.size] = '\0';
    rest->end--;
    return DC_OK;
}

/* JAX passes an array that is read and written both as an input and as an output. So the outputs
 * may be all the written arrays, and not only the OUT arrays. */
static bool repeats_inputs(values rest)
{
    bool has_inout = false;
    for (int i = 0; i < family->argument_count; i++) {
        if (family->arguments[i].access & DC_OUT &&
            (rest.next == rest.end || !dc_tensor_in(rest.next++)))
            return false;
        has_inout |= family->arguments[i].access == DC_INOUT;
    }
    return has_inout;
}

static dc_status check_repeat(const dc_request *request, int argument, const DLTensor *again)
{
    const dc_operand *operand = &request->operands[argument];
    if (operand->count == 0 || operand->data == (char *)again->data + again->byte_offset)
        return DC_OK;
    return dc_refuse_operand(
        request, argument,
        "is INOUT, and is given a second time with other memory; pass it once, or "
        "under JAX name it in input_output_aliases");
}

static dc_status read_group(dc_request *request, group current, values *rest)
{
    const bool has_repeats = current == OUTPUTS && repeats_inputs(*rest);
    dc_status status = DC_OK;
    for (int i = 0; status == DC_OK && i < family->argument_count && rest->next < rest->end; i++) {
        if (has_repeats && family->arguments[i].access == DC_INOUT)
            status = check_repeat(request, i, dc_tensor_in(rest->next++));
        else if (group_of(i) == current && (current >= SCALARS || dc_tensor_in(rest->next) ||
                                            rest->next->type_index == kTVMFFINone))
            status = dc_read_value(request, i, rest->next++);
    }
    return status;
}

/* Gives one tensor as it is, and several as an array. */
static int give(TVMFFIAny *tensors, int count, TVMFFIAny *result)
{
    static const TVMFFIByteArray name = {"ffi.Array", sizeof "ffi.Array" - 1};
    TVMFFIObjectHandle make_array = NULL;
    if (count < 2)
        return count == 1 ? TVMFFIAnyViewToOwnedAny(tensors, result) : 0;
    const int failure = TVMFFIFunctionGetGlobal(&name, &make_array) ||
                        TVMFFIFunctionCall(make_array, tensors, count, result);
    TVMFFIObjectDecRef(make_array);
    return -failure;
}

static int raise_error(dc_status status)
{
    TVMFFIErrorSetRaisedFromCStr(status == DC_BAD_ARGUMENTS || status == DC_UNKNOWN_VARIANT
                                     ? "ValueError"
                                 : status == DC_OUT_OF_MEMORY ? "MemoryError"
                                                              : "RuntimeError",
                                 dc_error());
    return -1;
}

/* The allocator reuses memory in the order of the stream, so the scratch can be freed at once. */
static int allocate_and_launch(dc_request *request, TVMFFIAny *result)
{
    TVMFFIAny made[family->argument_count + 1];
    int count = 0;
    memset(made, 0, sizeof made);
    dc_status status = DC_OK;
    for (int i = 0; status == DC_OK && i < family->argument_count; i++)
        if (group_of(i) == OUTPUTS && request->operands[i].form == DC_LEFT_OUT)
            status = dc_allocate_output(request, i, &made[count++]);
    if (status == DC_OK)
        status = dc_allocate_scratch(request, &made[count]);
    if (status == DC_OK)
        status = dc_request_launch(request);
    const int failure = status == DC_OK ? give(made, count, result) : raise_error(status);
    for (int i = 0; i <= count; i++)
        TVMFFIObjectDecRef(made[i].v_obj);
    return failure;
}

#define EXPORT(symbol)                                                         \
    DC_API int symbol(void *handle DC_UNUSED, const TVMFFIAny *args DC_UNUSED, \
                      int32_t count DC_UNUSED, TVMFFIAny *result)

EXPORT(DC_ENTRY_POINT)
{
    dc_operand operands[family->argument_count];
    char term[DC_NAME_SIZE];
    dc_request request = {family, term, memset(operands, 0, sizeof operands), .device = -1};
    values rest = {args, args + count};
    bool has_launched = false;
    dc_status status = read_term(&rest, term);
    for (group current = INPUTS; status == DC_OK && current < GROUP_COUNT; current++)
        status = read_group(&request, current, &rest);
    if (status == DC_OK && rest.next < rest.end)
        status = dc_fail(DC_BAD_ARGUMENTS, "%s: there are too many arguments; call %s",
                         family->name, signature().text);
    if (status == DC_OK)
        status = dc_request_plan_or_launch(&request, &has_launched);
    if (status != DC_OK)
        return raise_error(status);
    return has_launched ? 0 : allocate_and_launch(&request, result);
}

EXPORT(DC_PASTE(DC_ENTRY_POINT, _signature))
{
    const dc_message text = signature();
    return TVMFFIStringFromByteArray(&(TVMFFIByteArray){text.text, text.length}, result);
}
