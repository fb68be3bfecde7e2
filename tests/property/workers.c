// Runs checks in child processes, so that a crash of the compiler or the driver fails only its
// seed.
#include "check.h"

#include <err.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { REPORT_INTERVAL = 1000 }; // in seeds

struct worker {
    pid_t process;
    struct check_progress progress;
    bool has_seed;
};

// Shared by all processes.
struct queue {
    atomic_ulong next_seed, result_counts[RESULT_COUNT];
    unsigned long first_seed, end_seed;
    struct worker workers[];
};

static void *allocate_shared(size_t size)
{
    void *memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        err(EXIT_FAILURE, "mmap");
    return memory;
}

static pid_t fork_process(void)
{
    fflush(stdout);
    pid_t process = fork();
    if (process < 0)
        err(EXIT_FAILURE, "fork");
    return process;
}

static enum check_result classify_crash(const struct check_progress *progress)
{
    return progress->in_driver ? DRIVER_CRASHED : COMPILER_CRASHED;
}

static void record_result(struct queue *queue, struct worker *worker, enum check_result result)
{
    if (result != PASSED)
        report_failure(&worker->progress, result);
    queue->result_counts[result]++;
    worker->has_seed = false;
}

static enum check_result check_seed(const struct check_options *options,
                                    struct check_progress *progress)
{
    struct program *program = generate_program(progress->seed, &options->generator);
    enum check_result result = PASSED;
    for (unsigned i = 0; i < get_configuration_count(program, options) && result == PASSED; i++) {
        progress->configuration = i;
        result = check_configuration(program, options, progress);
    }
    free_program(program);
    return result;
}

static void start_worker(struct queue *queue, struct worker *worker,
                         const struct check_options *options)
{
    pid_t process = fork_process();
    if (process > 0) {
        worker->process = process;
        return;
    }
    for (unsigned long seed = queue->next_seed++; seed < queue->end_seed;
         seed = queue->next_seed++) {
        if (seed > queue->first_seed && (seed - queue->first_seed) % REPORT_INTERVAL == 0)
            fprintf(stderr, "at seed %lu\n", seed);
        worker->progress = (struct check_progress){.seed = seed};
        worker->has_seed = true;
        record_result(queue, worker, check_seed(options, &worker->progress));
    }
    close_device();
    exit(EXIT_SUCCESS);
}

static double get_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

unsigned long check_seeds(unsigned long first_seed, unsigned long seed_count, unsigned job_count,
                          const struct check_options *options)
{
    struct queue *queue = allocate_shared(sizeof *queue + job_count * sizeof *queue->workers);
    queue->next_seed = queue->first_seed = first_seed;
    queue->end_seed = first_seed + seed_count;
    double start_time = get_seconds();
    for (unsigned i = 0; i < job_count; i++)
        start_worker(queue, &queue->workers[i], options);

    int status;
    for (pid_t process = wait(&status); process > 0; process = wait(&status)) {
        if (status == 0)
            continue;
        struct worker *worker = queue->workers;
        while (worker->process != process)
            worker++;
        if (!worker->has_seed) // such as a sanitizer's leak report
            errx(EXIT_FAILURE, "a worker failed after its last seed, with wait status %#x", status);
        record_result(queue, worker, classify_crash(&worker->progress));
        start_worker(queue, worker, options);
    }
    unsigned long passed_count = queue->result_counts[PASSED];
    printf("%lu passed, %lu failed (%lu of them driver crashes), %.1f programs per second\n",
           passed_count, seed_count - passed_count,
           (unsigned long)queue->result_counts[DRIVER_CRASHED],
           (double)seed_count / (get_seconds() - start_time));
    return seed_count - passed_count;
}

struct reducer {
    struct program *program;
    struct check_options options;
    struct check_progress *progress;
    enum check_result failure;
};

static enum check_result check_in_child(const struct reducer *reducer)
{
    enum { FIRST_STATUS = 64 }; // above the statuses of a failed Vulkan call and of the sanitizers
    reducer->progress->in_driver = false;
    if (fork_process() == 0)
        _exit(FIRST_STATUS +
              (int)check_configuration(reducer->program, &reducer->options, reducer->progress));
    int status;
    if (wait(&status) < 0)
        err(EXIT_FAILURE, "wait");
    if (WIFEXITED(status) && WEXITSTATUS(status) >= FIRST_STATUS)
        return (enum check_result)(WEXITSTATUS(status) - FIRST_STATUS);
    return classify_crash(reducer->progress);
}

// Removes each statement that the failure does not need. Returns whether it removed any.
static bool reduce_statements(const struct reducer *reducer, struct statement *list)
{
    if (!list)
        return false;
    // Later statements go first, since they use what earlier ones declare.
    bool reduced = reduce_statements(reducer, list->next);
    if (list->removed || list->required)
        return reduced;
    list->removed = true;
    if (check_in_child(reducer) == reducer->failure)
        return true;
    list->removed = false;
    reduced |= reduce_statements(reducer, list->body);
    return reduce_statements(reducer, list->else_body) || reduced;
}

unsigned long reduce_seed(unsigned long seed, const struct check_options *options)
{
    struct program *program = generate_program(seed, &options->generator);
    struct reducer reducer = {program, *options, allocate_shared(sizeof *reducer.progress), PASSED};
    for (unsigned i = 0; i < get_configuration_count(program, options) && reducer.failure == PASSED;
         i++) {
        *reducer.progress = (struct check_progress){.seed = seed, .configuration = i};
        reducer.failure = check_in_child(&reducer);
    }
    if (reducer.failure != PASSED) {
        report_failure(reducer.progress, reducer.failure);
        reducer.options.quiet = true;
        reducer.options.validates_only |=
            reducer.failure != WRONG_VALUES && reducer.failure != DRIVER_CRASHED;
        // A rejection is indistinguishable from the one that a removed declaration causes.
        for (bool reduced = reducer.failure != REJECTED; reduced;) {
            reduced = false;
            for (unsigned i = program->function_count; i-- > 0;)
                reduced |= reduce_statements(&reducer, program->functions[i].body);
        }
        print_program(program, configuration_has_callbacks(reducer.progress->configuration),
                      stdout);
        reducer.options.quiet = false;
        check_in_child(&reducer);
    }
    free_program(program);
    return reducer.failure != PASSED;
}
