// Collects the arguments of one compilation from JavaScript, and runs it.
#include "web/job.h"

#include <stdlib.h>

enum { MAX_CACHE_SIZE = 16 << 20 };

// One cache serves every job, and lives as long as the WebAssembly instance.
static struct glspv_cache *get_cache(void)
{
    static struct glspv_cache *cache;
    if (!cache)
        cache = glspv_cache_create(MAX_CACHE_SIZE);
    return cache;
}

static struct glspv_include resolve_include(void *user, const struct glspv_include_request *request)
{
    struct glspv_web_job *job = user;
    static const char not_found_message[] = "file not found";
    job->include_result =
        (struct glspv_include){.text = not_found_message, .length = sizeof not_found_message - 1};
    glspv_host_resolve_include(request->name, request->includer, request->angled);
    return job->include_result;
}

struct glspv_web_job *glspv_web_create_job(size_t source_count, size_t macro_count)
{
    struct glspv_web_job *job = calloc(1, sizeof *job);
    if (!job)
        return nullptr;
    job->sources = calloc(source_count + 1, sizeof *job->sources);
    job->macros = calloc(macro_count + 1, sizeof *job->macros);
    job->checks.size = sizeof job->checks;
    job->gl.size = sizeof job->gl;
    job->link.size = sizeof job->link;
    job->device.size = sizeof job->device;
    job->options = (struct glspv_options){.size = sizeof job->options,
                                          .macros = job->macros,
                                          .include = resolve_include,
                                          .include_user = job,
                                          .reflect = true,
                                          .cache = get_cache()};
    if (job->sources && job->macros)
        return job;
    glspv_web_free_job(job);
    return nullptr;
}

void glspv_web_define_macro(struct glspv_web_job *job, const char *name, const char *value)
{
    job->macros[job->options.macro_count++] = (struct glspv_macro){name, value};
}

bool glspv_web_add_source(struct glspv_web_job *job, const char *name, const char *text,
                          size_t length, const char *stage)
{
    struct glspv_source source = {name, text, length, glspv_stage_from_word(stage)};
    job->sources[job->source_count++] = source;
    return !stage || source.stage != GLSPV_STAGE_AUTO;
}

void glspv_web_set_include(struct glspv_web_job *job, const char *name, const char *text,
                           size_t length)
{
    job->include_result = (struct glspv_include){.name = name, .text = text, .length = length};
}

void glspv_web_run_job(struct glspv_web_job *job, bool links)
{
    job->options.checks = job->checks.robust ? &job->checks : nullptr;
    struct glspv_result *result = links ? glspv_link(job->sources, job->source_count, &job->options)
                                        : glspv_compile(job->sources, &job->options);
    glspv_web_emit_result(result);
    glspv_result_free(result);
}

void glspv_web_free_job(struct glspv_web_job *job)
{
    glspv_web_free_lists(job);
    free(job->sources);
    free(job->macros);
    free(job);
}
