/* Mutexes that are free in the child of a fork, where the threads that held them do not exist. What
 * a lock guards must therefore stay usable if its holder stops at any point. */
#ifndef DIECAST_CORE_LOCK_H
#define DIECAST_CORE_LOCK_H

#include <pthread.h>

typedef struct dc_lock {
    pthread_mutex_t mutex;
    struct dc_lock *next;
} dc_lock;

/* The lock must then exist until the process ends. */
void dc_init_lock(dc_lock *lock);

/* Defines a static lock, at file scope. */
#define DC_DEFINE_LOCK(name)                                                              \
    static dc_lock name;                                                                  \
    __attribute__((constructor)) static void init_##name(void) { dc_init_lock(&(name)); } \
    static dc_lock name = {PTHREAD_MUTEX_INITIALIZER, NULL}

static inline void dc_acquire(dc_lock *lock) { pthread_mutex_lock(&lock->mutex); }
static inline void dc_release(dc_lock *lock) { pthread_mutex_unlock(&lock->mutex); }

#endif
