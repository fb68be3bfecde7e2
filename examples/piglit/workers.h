// Runs tests in worker processes, so that a crash or a hang in the driver fails one test only.
#ifndef WORKERS_H
#define WORKERS_H

#include <stddef.h>

struct work {
    char **names;
    size_t count;
    unsigned jobs;
    unsigned timeout; // seconds for one test

    // Called in the workers. `start` and `run` return NULL, or a failure message.
    const char *(*start)(void);
    const char *(*run)(const char *name);
    void (*stop)(void);
};

// Prints "FAIL name reason" for each failed test, then the totals. Returns whether all tests
// passed.
bool run_work(const struct work *work);

#endif
