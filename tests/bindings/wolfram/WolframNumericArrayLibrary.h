/* The other half of the stand-in; see WolframLibrary.h. */
#ifndef TESTS_WOLFRAM_NUMERIC_ARRAY_LIBRARY_H
#define TESTS_WOLFRAM_NUMERIC_ARRAY_LIBRARY_H

#include "WolframLibrary.h"

typedef enum {
    MNumericArray_Type_Bit8 = 1,
    MNumericArray_Type_UBit8,
    MNumericArray_Type_Bit16,
    MNumericArray_Type_UBit16,
    MNumericArray_Type_Bit32,
    MNumericArray_Type_UBit32,
    MNumericArray_Type_Bit64,
    MNumericArray_Type_UBit64,
    MNumericArray_Type_Real32,
    MNumericArray_Type_Real64,
    MNumericArray_Type_Complex_Real32,
    MNumericArray_Type_Complex_Real64
} stand_in_type;

struct stand_in_array_functions {
    int (*MNumericArray_new)(stand_in_type type, mint rank, const mint *dimensions,
                             MNumericArray *array);
    void (*MNumericArray_free)(MNumericArray array);
    void *slots_2_to_5[4];
    stand_in_type (*MNumericArray_getType)(MNumericArray array);
    mint (*MNumericArray_getRank)(MNumericArray array);
    const mint *(*MNumericArray_getDimensions)(MNumericArray array);
    mint (*MNumericArray_getFlattenedLength)(MNumericArray array);
    void *(*MNumericArray_getData)(MNumericArray array);
};

#endif
