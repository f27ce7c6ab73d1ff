/* Each thread remembers the variants and args structs of its last few launches on device arrays. A
 * request with the same key needs no choice of a variant, no inference and no conversion. */
#ifndef DIECAST_REQUESTS_REPEATS_H
#define DIECAST_REQUESTS_REPEATS_H

#include "requests/attempt.h"

enum { DC_KEY_WORDS = 128 };

/* A request without its stream, and with only the alignment of its addresses and which are equal.
 */
typedef struct {
    int count;
    uint64_t words[DC_KEY_WORDS];
} dc_request_key;

/* Returns false if such a request is never remembered. Call it before a plan changes the operands.
 */
bool dc_make_key(const dc_request *request, dc_purpose purpose, dc_request_key *key);

/* Call this after a launch that has succeeded. */
void dc_remember_launch(const dc_request_key *key, const dc_request *request, const void *args);

/* Fills in args for the request and returns the variant's id, or returns 0. */
int dc_recall_launch(const dc_request_key *key, const dc_request *request, void *args);

#endif
