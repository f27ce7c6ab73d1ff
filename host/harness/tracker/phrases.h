/* The parts that explanations of findings are made of. */
#ifndef DIECAST_TRACKER_PHRASES_H
#define DIECAST_TRACKER_PHRASES_H

#include "core/error.h"
#include "tracker/findings.h"

/* Such as "reads", or "starts a cp.async that writes". */
const char *verb_of(party who);

/* Appends text such as "thread 5 of block 2 reads it at k.cu:7". */
void append_party(dc_message *text, const finding *one, party who, const char *does,
                  const char *object);

/* Appends text such as "tile[3][7] in shared memory". */
void append_memory(dc_message *text, const finding *one);

/* Appends the memory, and what each of the two parties does to it. */
void append_both_accesses(dc_message *text, const finding *one);

/* Starts the explanation of a fault that one thread commits in one array. */
void explain_access(const finding *one, const char *kind, dc_message *text);

#endif
