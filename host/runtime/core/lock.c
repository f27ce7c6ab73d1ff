#include "core/lock.h"

#include <stdatomic.h>

static _Atomic(dc_lock *) locks;

void dc_init_lock(dc_lock *lock)
{
    pthread_mutex_init(&lock->mutex, NULL);
    lock->next = locks;
    while (!atomic_compare_exchange_weak(&locks, &lock->next, lock))
        continue;
}

static void free_all_locks(void)
{
    for (dc_lock *lock = locks; lock; lock = lock->next)
        pthread_mutex_init(&lock->mutex, NULL);
}

__attribute__((constructor)) static void watch_for_forks(void)
{
    pthread_atfork(NULL, NULL, free_all_locks);
}
