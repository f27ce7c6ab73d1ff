/* Each thread remembers the args structs of its last few launches on device arrays. A request that
 * differs from one of them only in its addresses and its stream needs no new plan or conversion. */
#ifndef DIECAST_REQUESTS_REPEATS_H
#define DIECAST_REQUESTS_REPEATS_H

#include "requests/attempt.h"

enum { DC_KEY_WORDS = 128 };

/* All of a request that its variant and args struct depend on, apart from addresses and stream. */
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
