/* Threads on the smallest stack that gridsolve.h promises to need. */
#ifndef SMALL_STACK_H
#define SMALL_STACK_H

#include "check.h"
#include <pthread.h>

static inline pthread_t start_on_small_stack(void *(*work)(void *), void *argument) {
    pthread_attr_t small;
    pthread_t thread;
    CHECK(!pthread_attr_init(&small) && !pthread_attr_setstacksize(&small, 128 << 10));
    CHECK(!pthread_create(&thread, &small, work, argument));
    return thread;
}

#endif
