// Stands in for pthread_cond_timedwait in the wheels' Fast DDS.
//
// They are built for an old C library, where a wait with no deadline overflows to a time before 1970.
// That is refused with the mutex still held, so a node that ends during discovery spins for ever.

#include <pthread.h>
#include <time.h>

int timed_wait(pthread_cond_t *condition, pthread_mutex_t *mutex, const struct timespec *deadline) {
    if (deadline->tv_sec < 0) {
        return pthread_cond_wait(condition, mutex);
    }
    return pthread_cond_timedwait(condition, mutex, deadline);
}
