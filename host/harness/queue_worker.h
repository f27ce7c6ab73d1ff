/* The work of a worker process during a search: it checks and screens each job as it arrives. */
#ifndef DIECAST_HARNESS_QUEUE_WORKER_H
#define DIECAST_HARNESS_QUEUE_WORKER_H

#include "plan.h"

/* If the siblings must vote, a worker needs this many to start with. */
enum { QUEUE_VOTERS = 5 };

/* Waits for further jobs until it is stopped. Returns if a new worker should take over. */
void serve_queue(plan *queue);

#endif
