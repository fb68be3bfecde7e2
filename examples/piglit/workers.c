#include "workers.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

// The state shared between the processes.
struct shared_state {
    atomic_size_t next;
    atomic_size_t passed;
    pid_t running[]; // for each test, the worker that is running it
};

static void report_failure(const char *name, const char *reason)
{
    printf("FAIL %s %s\n", name, reason);
    fflush(stdout);
}

static int run_worker(const struct work *work, struct shared_state *shared_state)
{
    const char *reason = work->start();
    if (reason) {
        fprintf(stderr, "glspv-piglit: %s\n", reason);
        return EXIT_FAILURE;
    }
    for (size_t i; (i = shared_state->next++) < work->count;) {
        shared_state->running[i] = getpid();
        alarm(work->timeout);
        reason = work->run(work->names[i]);
        alarm(0);
        shared_state->running[i] = 0;
        if (reason)
            report_failure(work->names[i], reason);
        else
            shared_state->passed++;
    }
    work->stop();
    return EXIT_SUCCESS;
}

static void start_worker(const struct work *work, struct shared_state *shared_state)
{
    pid_t pid = fork();
    if (pid == 0)
        exit(run_worker(work, shared_state));
    if (pid < 0)
        perror("glspv-piglit: fork");
}

// Fails the test that the exited worker `pid` was running. Returns false if it was between tests.
static bool report_worker_exit(const struct work *work, struct shared_state *shared_state,
                               pid_t pid, int status)
{
    const char *reason = "the worker exited";
    if (WIFSIGNALED(status))
        reason = WTERMSIG(status) == SIGALRM ? "timed out" : strsignal(WTERMSIG(status));
    for (size_t i = 0; i < work->count; i++) {
        if (shared_state->running[i] == pid) {
            shared_state->running[i] = 0;
            report_failure(work->names[i], reason);
            return true;
        }
    }
    fprintf(stderr, "glspv-piglit: outside any test: %s\n", reason);
    return false;
}

bool run_work(const struct work *work)
{
    size_t size = sizeof(struct shared_state) + work->count * sizeof(pid_t);
    struct shared_state *shared_state =
        mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared_state == MAP_FAILED) {
        perror("glspv-piglit: mmap");
        return false;
    }
    for (size_t i = 0; i < work->jobs && i < work->count; i++)
        start_worker(work, shared_state);

    bool workers_succeeded = true;
    int status;
    for (pid_t pid; (pid = wait(&status)) > 0;) {
        if (status == 0)
            continue;
        if (report_worker_exit(work, shared_state, pid, status))
            start_worker(work, shared_state);
        else
            workers_succeeded = false;
    }

    size_t passed = shared_state->passed;
    printf("%zu passed, %zu failed\n", passed, work->count - passed);
    munmap(shared_state, size);
    return workers_succeeded && passed == work->count;
}
