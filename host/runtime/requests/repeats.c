#include "requests/repeats.h"

#include <string.h>

#include "core/settings.h"

enum { REMEMBERED_LAUNCHES = 4, MOST_ARGS_BYTES = 384 };

enum { KEPT_ALIGNMENT = 256, MOST_OPERAND_WORDS = 3 + 2 * DC_MOST_DIMENSIONS };

typedef struct {
    dc_request_key key;
    int id;
    const void *loaded; /* tells the family from another that is later loaded at its address */
    char args[MOST_ARGS_BYTES];
} past_launch;

static _Thread_local struct {
    past_launch all[REMEMBERED_LAUNCHES];
    int oldest;
} past;

static uint64_t *append(uint64_t *end, const int64_t *words, int count)
{
    for (int i = 0; i < count; i++)
        *end++ = (uint64_t)words[i];
    return end;
}

/* What may decide which sibling can run: the alignment, and which earlier array is the same. */
static uint64_t traits_of_address(const dc_operand *operands, int argument)
{
    int first = 0;
    while (operands[first].data != operands[argument].data)
        first++;
    return (uint64_t)first * KEPT_ALIGNMENT + (uintptr_t)operands[argument].data % KEPT_ALIGNMENT;
}

/* Returns NULL for a list, a host array, an empty array, or an operand that makes no sense. */
static uint64_t *append_operand(uint64_t *end, const dc_request *request, int argument)
{
    const dc_operand *operand = &request->operands[argument];
    if ((unsigned)operand->rank > DC_MOST_DIMENSIONS || (unsigned)operand->kind > UINT8_MAX ||
        (unsigned)operand->form > DC_DEVICE_ARRAY)
        return NULL;
    *end++ = (uint64_t)operand->size << 32 | (uint64_t)operand->kind << 24 |
             (uint64_t)operand->rank << 16 | (uint64_t)operand->form << 8 | operand->is_read_only;
    if (operand->form == DC_LEFT_OUT || operand->form == DC_NULL)
        return end;
    if (operand->form == DC_SCALAR) {
        memcpy(end, operand->scalar.parts, sizeof operand->scalar.parts);
        return end + (operand->kind == DC_COMPLEX128 ? 2 : 1);
    }
    if (operand->form != DC_DEVICE_ARRAY || operand->count <= 0 || !operand->data)
        return NULL;

    const int64_t *strides = dc_strides_of(request, argument);
    *end++ = (uint64_t)operand->count;
    *end++ = traits_of_address(request->operands, argument) << 1 | (strides != NULL);
    end = append(end, operand->shape, operand->rank > 1 ? operand->rank : 0);
    return strides ? append(end, strides, operand->rank > 1 ? operand->rank : 1) : end;
}

bool dc_make_key(const dc_request *request, dc_purpose purpose, dc_request_key *key)
{
    const char *term = purpose == LAUNCH || !request->term ? "" : request->term;
    const size_t term_bytes = strlen(term), term_words = term_bytes / sizeof(uint64_t) + 1;
    if (request->device < 0 || request->family->innards->args_size > MOST_ARGS_BYTES ||
        term_words > DC_KEY_WORDS / 2)
        return false;

    uint64_t *end = key->words;
    *end++ = (uintptr_t)request->family;
    *end++ = (uint64_t)request->device << 32 | (uint32_t)request->where.backend;
    *end++ = purpose == LAUNCH ? (uint32_t)request->id : UINT64_MAX;
    end[term_words - 1] = 0;
    memcpy(end, term, term_bytes);
    end += term_words;
    for (int i = 0; end && i < request->family->argument_count; i++)
        end = key->words + DC_KEY_WORDS - end >= MOST_OPERAND_WORDS
                  ? append_operand(end, request, i)
                  : NULL;
    key->count = end ? (int)(end - key->words) : 0;
    return key->count > 0;
}

static const void *loaded_kernels_of(const dc_request *request, int id)
{
    const dc_family *family = request->family->innards->family;
    return dc_family_built(family, id) ? family->built[id]->loaded : NULL;
}

void dc_remember_launch(const dc_request_key *key, const dc_request *request, const void *args)
{
    const void *loaded = loaded_kernels_of(request, request->id);
    if (!loaded || dc_get_settings()->trace) /* a trace explains every choice */
        return;
    past_launch *one = &past.all[past.oldest];
    past.oldest = (past.oldest + 1) % REMEMBERED_LAUNCHES;
    one->key.count = key->count;
    memcpy(one->key.words, key->words, (size_t)key->count * sizeof *key->words);
    one->id = request->id;
    one->loaded = loaded;
    memcpy(one->args, args, request->family->innards->args_size);
}

int dc_recall_launch(const dc_request_key *key, const dc_request *request, void *args)
{
    const dc_innards *innards = request->family->innards;
    const past_launch *all = past.all;
    for (const past_launch *one = all; one < all + REMEMBERED_LAUNCHES; one++) {
        if (one->key.count != key->count ||
            memcmp(one->key.words, key->words, (size_t)key->count * sizeof *key->words) != 0 ||
            one->loaded != loaded_kernels_of(request, one->id))
            continue;
        memcpy(args, one->args, innards->args_size);
        ((dc_where *)args)->stream = request->where.stream;
        for (int i = 0; i < request->family->argument_count; i++)
            if (request->operands[i].form == DC_DEVICE_ARRAY)
                memcpy((char *)args + innards->members[i].offset, &request->operands[i].data,
                       sizeof(void *));
        return one->id;
    }
    return 0;
}
