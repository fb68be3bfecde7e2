#include "cli/jobs.h"

#include "cli/collisions.h"
#include "cli/reflection.h"
#include "cli/support.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// An unbounded input is read up to this size, which exceeds the library's default limit, and then
// rejected.
enum { DEFAULT_READ_LIMIT = 32 << 20 };

struct queue {
    const struct cli_command *command;
    struct glspv_cache *cache;
    bool uses_color;
    struct cli_job *jobs;
    size_t count;
    size_t next; // the index of the first unclaimed job; the mutex guards it and each job's `done`
};

// Returns the first program that fails to load, the program itself if there is only one, or the
// joined pipeline.
static struct glspv_result *load_programs(const struct cli_job *job,
                                          const struct glspv_source *files,
                                          const struct glspv_options *options)
{
    struct glspv_result **programs = cli_alloc(job->input_count * sizeof(struct glspv_result *));
    struct glspv_result *result = nullptr;
    size_t count = 0;
    while (!result && count < job->input_count) {
        struct glspv_result *program =
            glspv_load_program(files[count].text, files[count].length, job->key);
        if (program->status != GLSPV_OK)
            cli_report_error("cannot load '%s'", files[count].name);
        if (program->status != GLSPV_OK || job->input_count == 1)
            result = program;
        else
            programs[count++] = program;
    }
    if (!result)
        result = glspv_join((const struct glspv_result *const *)programs, count, options);
    while (count)
        glspv_result_free(programs[--count]);
    return result;
}

static struct glspv_result *call_library(const struct cli_job *job,
                                         const struct glspv_source *sources,
                                         const struct glspv_options *options)
{
    if (job->loads_binaries)
        return load_programs(job, sources, options);
    if (job->kind == CLI_JOB_LINK)
        return glspv_link(sources, job->input_count, options);
    return (job->kind == CLI_JOB_ASSEMBLE ? glspv_assemble : glspv_compile)(sources, options);
}

static bool are_sources_valid(const struct glspv_source *sources, size_t count,
                              struct glspv_options options)
{
    bool passed = true;
    options.output = GLSPV_OUTPUT_NONE;
    for (size_t i = 0; passed && i < count; i++) {
        struct glspv_result *result = glspv_compile(&sources[i], &options);
        passed = result->status == GLSPV_OK;
        glspv_result_free(result);
    }
    return passed;
}

static struct glspv_options get_job_options(const struct queue *queue, const struct cli_job *job)
{
    const struct cli_command *command = job->command ? job->command : queue->command;
    struct glspv_options options = command->options;
    options.colour = queue->uses_color;
    cli_request_reflection(command, &options);
    options.cache = queue->cache;
    return options;
}

static void run_job(const struct queue *queue, struct cli_job *job)
{
    const struct glspv_options options = get_job_options(queue, job);
    size_t limit = options.limits->source_bytes;
    struct glspv_source *sources = calloc(job->input_count, sizeof *sources);
    size_t read_count = 0;
    for (; sources && read_count < job->input_count; read_count++) {
        const struct cli_input *input = &job->inputs[read_count];
        struct glspv_source *source = &sources[read_count];
        source->name = input->name;
        source->stage = input->stage;
        source->text =
            cli_read_file(input->path, limit ? limit : DEFAULT_READ_LIMIT, &source->length);
        if (!source->text)
            break;
    }
    if (read_count == job->input_count) {
        job->result = call_library(job, sources, &options);
        if (queue->count > 1)
            job->result = glspv_result_trim(job->result);
        if (job->check_sources_on_error && job->result->status == GLSPV_ERROR_SOURCE &&
            !job->result->linked)
            job->sources_are_valid = are_sources_valid(sources, read_count, options);
    } else {
        job->unreadable_input = job->inputs[read_count].name;
        job->read_error = errno;
    }
    while (read_count)
        free((char *)sources[--read_count].text);
    free(sources);
}

static void run_worker(void *argument)
{
    struct queue *queue = argument;
    cli_lock_mutex();
    while (queue->next < queue->count) {
        struct cli_job *job = &queue->jobs[queue->next++];
        cli_unlock_mutex();
        run_job(queue, job);
        cli_lock_mutex();
        job->done = true;
        cli_signal_condition();
    }
    cli_unlock_mutex();
}

static void wait_for_job(const struct cli_job *job)
{
    cli_lock_mutex();
    while (!job->done)
        cli_wait_condition();
    cli_unlock_mutex();
}

static bool is_ansi_terminal(void)
{
    const char *terminal = getenv("TERM");
    return !(terminal && strcmp(terminal, "dumb") == 0) && cli_is_stderr_terminal();
}

static bool should_use_color(enum cli_color_mode choice)
{
    if (choice != CLI_COLOR_AUTO)
        return choice == CLI_COLOR_ALWAYS;
    const char *no_color = getenv("NO_COLOR");
    return !(no_color && *no_color) && is_ansi_terminal();
}

void cli_run_jobs(const struct cli_command *command, struct cli_job *jobs, size_t count,
                  void (*finish)(void *user, struct cli_job *), void *user)
{
    struct queue queue = {.command = command,
                          .cache = count > 1 ? glspv_cache_create(0) : nullptr,
                          .uses_color = should_use_color(command->color_mode),
                          .jobs = jobs,
                          .count = count};
    size_t thread_count = command->thread_count < count ? command->thread_count : count,
           started_count = 0;
    struct cli_thread **threads = cli_alloc(thread_count * sizeof(struct cli_thread *));
    while (thread_count > 1 && started_count < thread_count &&
           (threads[started_count] = cli_start_thread(run_worker, &queue)))
        started_count++; // as many as the system allows
    bool show_progress = (command->thread_count || command->glslc.variants_file) && count > 1 &&
                         command->diagnostics_format == CLI_DIAGNOSTICS_TEXT && is_ansi_terminal();

    for (size_t i = 0; i < count; i++) {
        if (show_progress)
            fprintf(stderr, "[%zu/%zu] %.60s", i + 1, count,
                    cli_get_base_name(jobs[i].variant_name ? jobs[i].variant_name
                                                           : jobs[i].inputs->name));
        if (started_count)
            wait_for_job(&jobs[i]);
        else
            run_job(&queue, &jobs[i]);
        if (show_progress)
            fputs("\r\033[K", stderr);
        for (size_t j = 0; jobs[i].result && j < jobs[i].result->include_count; j++)
            cli_protect_input(jobs[i].result->includes[j]);
        finish(user, &jobs[i]);
    }
    while (started_count)
        cli_join_thread(threads[--started_count]);
    glspv_cache_free(queue.cache);
}

static void print_json_diagnostics(const struct glspv_result *result)
{
    char *text = glspv_format_diagnostics_json(result);
    if (!text)
        cli_exit_with_error("out of memory");
    fprintf(stderr, "%s\n", text);
    glspv_free(text);
}

void cli_report_job(const struct cli_command *command, const struct cli_job *job)
{
    bool is_json = command->diagnostics_format == CLI_DIAGNOSTICS_JSON;
    if (job->result) {
        if (is_json)
            print_json_diagnostics(job->result);
        else
            fputs(job->result->log, stderr);
        return;
    }
    const struct glspv_diagnostic *error = &(struct glspv_diagnostic){
        .message = cli_format_string("cannot read '%s': %s", job->unreadable_input,
                                     strerror(job->read_error))};
    if (is_json)
        print_json_diagnostics(
            &(struct glspv_result){.diagnostics = &error, .diagnostic_count = 1});
    else
        cli_report_error("%s", error->message);
}

void cli_list_sources(struct cli_names *names, const struct cli_job *job)
{
    for (size_t i = 0; i < job->input_count; i++)
        cli_add_name(names, job->inputs[i].name);
    for (size_t i = 0; i < job->result->include_count; i++)
        cli_add_name(names, job->result->includes[i]);
}
