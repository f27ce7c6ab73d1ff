/* The functions that the generated LibraryLink wrappers call. Each has LibraryLink's arguments and
 * result, and runs on the main thread of the Wolfram kernel. Diecast.wl has the Wolfram Language
 * side. */
#ifndef DIECAST_LINK_H
#define DIECAST_LINK_H

#include <WolframLibrary.h>
#include <WolframNumericArrayLibrary.h>

#include "diecast/description.h"

typedef struct {
    const dc_description *family;

    /* The results of the last call, and a letter for the outcome of each, indexed by argument. */
    MNumericArray *results;
    char *outcomes;
} dc_link;

/* Runs a variant. Takes three strings (a term, a back end and the forms), and then a "Constant"
 * NumericArray for each argument. The forms have one letter for each argument:
 *
 *   a  an array, of the argument's own type      -  left out
 *   l  a list, of 64-bit numbers to convert      0  None
 *   s  a scalar, as a list of one                e  an empty list
 *
 * For the forms -, 0 and e, the NumericArray is ignored. The given arrays are never modified. The
 * result is a string with an outcome for each argument: a, 0 or e for an output, and - otherwise.
 */
int dc_link_call(dc_link *self, WolframLibraryData host, mint count, MArgument *given,
                 MArgument result);

/* Takes the index, from 0, of an argument whose outcome was a, and returns its array. Ownership
 * passes to the caller, so each array can be taken only once. */
int dc_link_take(dc_link *self, WolframLibraryData host, mint count, MArgument *given,
                 MArgument result);

/* Returns the message of the last failure. */
int dc_link_error(dc_link *self, WolframLibraryData host, mint count, MArgument *given,
                  MArgument result);

/* Frees the results of the last call that were not taken. */
void dc_link_clear(dc_link *self, WolframLibraryData host);

#endif
