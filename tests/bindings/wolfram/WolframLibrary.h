/* A stand-in for Wolfram's header of this name, which may not be copied. It declares the part of
 * LibraryLink's version 6 interface that Diecast uses. The places of the slots are those that
 * Wolfram publishes in wolfram-library-link-rs. */
#ifndef TESTS_WOLFRAM_LIBRARY_H
#define TESTS_WOLFRAM_LIBRARY_H

#include <stddef.h>
#include <stdint.h>

#define WolframLibraryVersion 6

enum { LIBRARY_NO_ERROR = 0, LIBRARY_MEMORY_ERROR = 5, LIBRARY_FUNCTION_ERROR = 6 };

typedef int64_t mint;
typedef struct stand_in_array *MNumericArray;

typedef union {
    mint *number;
    char **text;
    MNumericArray *array;
} MArgument;

#define MArgument_getInteger(argument) (*(argument).number)
#define MArgument_getUTF8String(argument) (*(argument).text)
#define MArgument_getMNumericArray(argument) (*(argument).array)
#define MArgument_setUTF8String(argument, value) (*(argument).text = (value))
#define MArgument_setMNumericArray(argument, value) (*(argument).array = (value))

typedef struct stand_in_host {
    void (*UTF8String_disown)(char *text);
    void *slots_1_to_47[47];
    const struct stand_in_array_functions *numericarrayLibraryFunctions;
} * WolframLibraryData;

#endif
