/* Usage: host LIBRARY FAMILY STEP...
 *
 * Stands in for a Wolfram kernel: loads a wrapper, and prints a line for each result. The steps:
 *
 *   call TERM BACKEND FORMS ARRAY...   an ARRAY is such as Real32:2x2:1,2,3,4
 *   take NUMBER
 *   collect                            takes each array of the last call
 *   starve NUMBER                      lets only so many more arrays be made
 *
 * It aborts if the wrapper breaks a rule of ownership. Everything is on the heap and of its exact
 * size, so that AddressSanitizer sees the rest. */
#include <assert.h>
#include <dlfcn.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "WolframNumericArrayLibrary.h"

enum { MOST_DIMENSIONS = 4, MOST_ARGUMENTS = 32, STRINGS = 3 };

typedef int library_function(WolframLibraryData host, mint count, MArgument *given,
                             MArgument result);

struct stand_in_array {
    stand_in_type type;
    mint rank, length, dimensions[MOST_DIMENSIONS];
    bool is_lent;
    void *data;
};

/* By type, from 1. The last is one that the wrapper has not heard of. */
static const struct {
    const char *name;
    char kind;
    size_t size, parts;
} types[] = {{"", 0, 0, 0},
             {"Integer8", 'i', 1, 1},
             {"UnsignedInteger8", 'u', 1, 1},
             {"Integer16", 'i', 2, 1},
             {"UnsignedInteger16", 'u', 2, 1},
             {"Integer32", 'i', 4, 1},
             {"UnsignedInteger32", 'u', 4, 1},
             {"Integer64", 'i', 8, 1},
             {"UnsignedInteger64", 'u', 8, 1},
             {"Real32", 'f', 4, 1},
             {"Real64", 'f', 8, 1},
             {"ComplexReal32", 'f', 4, 2},
             {"ComplexReal64", 'f', 8, 2},
             {"Real16", 'u', 2, 1}};

static long arrays_left = -1, live_arrays, live_strings;
static char outcomes[MOST_ARGUMENTS + 1];
static library_function *call, *take, *error;

static size_t part_count(MNumericArray array)
{
    return (size_t)array->length * types[array->type].parts;
}

static size_t byte_count(MNumericArray array)
{
    return part_count(array) * types[array->type].size;
}

static MNumericArray make_array(stand_in_type type, mint rank, const mint *dimensions)
{
    MNumericArray array = calloc(1, sizeof *array);
    assert(array && type > 0 && rank > 0 && rank <= MOST_DIMENSIONS);
    *array = (struct stand_in_array){.type = type, .rank = rank, .length = 1};
    for (mint i = 0; i < rank; i++)
        array->length *= array->dimensions[i] = dimensions[i];
    assert(array->length > 0);
    array->data = malloc(byte_count(array));
    assert(array->data);
    memset(array->data, 0xAB, byte_count(array));
    live_arrays++;
    return array;
}

static int new_array(stand_in_type type, mint rank, const mint *dimensions, MNumericArray *array)
{
    if (arrays_left == 0)
        return LIBRARY_MEMORY_ERROR;
    arrays_left -= arrays_left > 0;
    *array = make_array(type, rank, dimensions);
    return LIBRARY_NO_ERROR;
}

static void free_array(MNumericArray array)
{
    assert(!array->is_lent);
    free(array->data);
    free(array);
    live_arrays--;
}

static void disown_string(char *text)
{
    free(text);
    live_strings--;
}

static stand_in_type type_of(MNumericArray array) { return array->type; }
static mint rank_of(MNumericArray array) { return array->rank; }
static const mint *dimensions_of(MNumericArray array) { return array->dimensions; }
static mint length_of(MNumericArray array) { return array->length; }
static void *data_of(MNumericArray array) { return array->data; }

static const struct stand_in_array_functions array_functions = {
    new_array, free_array, {0}, type_of, rank_of, dimensions_of, length_of, data_of};
static struct stand_in_host host = {disown_string, {0}, &array_functions};

/* The low bytes of each member come first. */
typedef union {
    uint64_t natural;
    float single;
    double real;
} number;

static MNumericArray read_array(char *text)
{
    int type = 1;
    const size_t length = strcspn(text, ":");
    while (strlen(types[type].name) != length || strncmp(text, types[type].name, length) != 0)
        type++;
    mint rank = 0, dimensions[MOST_DIMENSIONS];
    text += length;
    do
        dimensions[rank++] = strtol(text + 1, &text, 10);
    while (*text == 'x');

    MNumericArray array = make_array((stand_in_type)type, rank, dimensions);
    for (size_t i = 0; i < part_count(array); i++) {
        number x;
        assert(*text);
        if (types[type].kind != 'f')
            x.natural = strtoull(text + 1, &text, 10);
        else if (types[type].size == sizeof x.single)
            x.single = strtof(text + 1, &text);
        else
            x.real = strtod(text + 1, &text);
        memcpy((char *)array->data + i * types[type].size, &x, types[type].size);
    }
    return array;
}

static void print_array(MNumericArray array)
{
    const size_t size = types[array->type].size;
    printf("%s", types[array->type].name);
    for (mint i = 0; i < array->rank; i++)
        printf("%c%" PRId64, i ? 'x' : ':', array->dimensions[i]);
    for (size_t i = 0; i < part_count(array); i++) {
        number x = {0};
        memcpy(&x, (char *)array->data + i * size, size);
        putchar(i ? ',' : ':');
        if (types[array->type].kind == 'f')
            printf("%.17g", size == sizeof x.single ? (double)x.single : x.real);
        else if (types[array->type].kind == 'u')
            printf("%" PRIu64, x.natural);
        else
            printf("%" PRId64, (int64_t)(x.natural << (64 - 8 * size)) >> (64 - 8 * size));
    }
    putchar('\n');
}

static bool has_failed(int code)
{
    char *message = NULL;
    if (code != LIBRARY_NO_ERROR && error(&host, 0, NULL, (MArgument){.text = &message}) == 0)
        printf("error %d: %s\n", code, message);
    return code != LIBRARY_NO_ERROR;
}

/* Gives the words that follow the step. */
static char **step_call(char **words)
{
    char *strings[STRINGS], *result = NULL;
    MNumericArray arrays[MOST_ARGUMENTS];
    int count = STRINGS;
    while (words[count] && strchr(words[count], ':'))
        count++;
    MArgument *given = calloc((size_t)count, sizeof *given);
    assert(given && count < MOST_ARGUMENTS);
    for (int i = 0; i < STRINGS; i++, live_strings++) {
        strings[i] = strdup(words[i]);
        given[i].text = &strings[i];
    }
    for (int i = STRINGS; i < count; i++) {
        arrays[i] = read_array(words[i]);
        arrays[i]->is_lent = true;
        given[i].array = &arrays[i];
    }

    *outcomes = '\0';
    if (!has_failed(call(&host, count, given, (MArgument){.text = &result})))
        printf("%.*s\n", snprintf(outcomes, sizeof outcomes, "%s", result), result);

    assert(live_strings == 0);
    for (int i = STRINGS; i < count; i++) {
        MNumericArray original = read_array(words[i]);
        assert(memcmp(original->data, arrays[i]->data, byte_count(original)) == 0);
        arrays[i]->is_lent = false;
        free_array(arrays[i]);
        free_array(original);
    }
    free(given);
    return words + count;
}

static void step_take(mint argument)
{
    MNumericArray array = NULL;
    if (has_failed(take(&host, 1, &(MArgument){&argument}, (MArgument){.array = &array})))
        return;
    assert(array);
    print_array(array);
    free_array(array);
}

static void find(void *library, const char *format, const char *family, void *function)
{
    char name[128];
    (void)snprintf(name, sizeof name, format, family);
    void *address = dlsym(library, name);
    assert(address);
    memcpy(function, &address, sizeof address);
}

int main(int count, char **words)
{
    mint (*get_version)(void);
    int (*initialize)(WolframLibraryData);
    void (*uninitialize)(WolframLibraryData);
    void *library = count > 2 ? dlopen(words[1], RTLD_NOW) : NULL;
    assert(library);
    find(library, "WolframLibrary_%s", "getVersion", (void *)&get_version);
    find(library, "WolframLibrary_%s", "initialize", (void *)&initialize);
    find(library, "WolframLibrary_%s", "uninitialize", (void *)&uninitialize);
    find(library, "dc_wl_%s_call", words[2], (void *)&call);
    find(library, "dc_wl_%s_take", words[2], (void *)&take);
    find(library, "dc_wl_%s_error", words[2], (void *)&error);
    if (get_version() != WolframLibraryVersion || initialize(&host) != 0)
        abort();

    for (words += 3; *words;) {
        const char *step = *words++;
        if (strcmp(step, "call") == 0)
            words = step_call(words);
        else if (strcmp(step, "take") == 0)
            step_take(strtol(*words++, NULL, 10));
        else if (strcmp(step, "starve") == 0)
            arrays_left = strtol(*words++, NULL, 10);
        else if (strcmp(step, "collect") != 0)
            abort();
        else
            for (const char *next = outcomes; (next = strchr(next, 'a')); next++)
                step_take(next - outcomes);
    }
    uninitialize(&host);
    assert(live_arrays == 0);
    return dlclose(library);
}
