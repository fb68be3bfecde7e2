// The site table as JSON. docs/checks.md describes the format.
#include "report/sites.h"

#include "support/json_strings.h"
#include "support/map.h"
#include "support/text.h"

#include <stdlib.h>

enum { FORMAT_VERSION = 1 };

// Indexed by the bit position of the check kind.
static const char *const kind_names[] = {"bounds",  "descriptors", "nan",
                                         "nan-all", "math",        "printf"};

static const char *const scalar_names[GLSPV_SCALAR_COUNT] = {
    [GLSPV_INT] = "int",       [GLSPV_INT64] = "int64", [GLSPV_UINT] = "uint",
    [GLSPV_UINT64] = "uint64", [GLSPV_FLOAT] = "float", [GLSPV_DOUBLE] = "double",
};

// A Jansson tree or heap-allocated text, which must be released even if processing it fails.
struct job {
    struct glspv_context *ctx;
    json_t *root;
    char *text;
    const char *arena_text;
    struct glspv_site_table table;
};

static void run_job(struct job *job, void (*callback)(void *))
{
    bool succeeded = glspv_try_call(job->ctx, callback, job);
    json_decref(job->root);
    free(job->text);
    if (!succeeded)
        glspv_abort_compilation(job->ctx, job->ctx->status);
}

uint32_t glspv_hash_shader(struct glspv_context *ctx, const struct glspv_site_table *table)
{
    glspv_string hash_input = {};
    glspv_append_string(ctx, &hash_input, glspv_stage_extension(table->stage));
    for (uint32_t i = 0; i < ctx->files.count; i++) {
        uint64_t hash = glspv_hash_bytes(ctx->files.items[i].text, ctx->files.items[i].length);
        glspv_append_format(ctx, &hash_input, " %llx", (unsigned long long)hash);
    }
    for (uint32_t i = 0; i < table->sites.count; i++) {
        const struct glspv_check_site *site = &table->sites.items[i];
        glspv_append_format(ctx, &hash_input, "\n%s:%u:%u %s", site->loc.file, site->loc.line,
                            site->loc.column, site->message);
        for (uint32_t v = 0; v < site->values.count; v++)
            glspv_append_format(ctx, &hash_input, " %s%u",
                                scalar_names[site->values.items[v].scalar],
                                site->values.items[v].component_count);
    }
    return (uint32_t)(glspv_hash_bytes(hash_input.items, hash_input.count) % INT32_MAX) + 1;
}

static void write_site(struct glspv_json_writer *writer, const struct glspv_check_site *site)
{
    glspv_json_open_container(writer, nullptr, false);
    glspv_json_add_string(writer, "kind", kind_names[glspv_find_lowest_set_bit(site->kind)]);
    glspv_json_add_string(writer, "file", site->loc.file);
    glspv_json_add_number(writer, "line", site->loc.line);
    glspv_json_add_number(writer, "column", site->loc.column);
    glspv_json_add_string(writer, "message", site->message);
    glspv_json_open_container(writer, "values", true);
    for (uint32_t i = 0; i < site->values.count; i++) {
        glspv_json_open_container(writer, nullptr, false);
        glspv_json_add_string(writer, "type", scalar_names[site->values.items[i].scalar]);
        glspv_json_add_number(writer, "components", site->values.items[i].component_count);
        glspv_json_close_container(writer, false);
    }
    glspv_json_close_container(writer, true);
    glspv_json_close_container(writer, false);
}

static void copy_text_to_arena(void *argument)
{
    struct job *job = argument;
    job->arena_text = glspv_copy_string(job->ctx, job->text);
}

const char *glspv_write_sites(struct glspv_context *ctx, const struct glspv_site_table *table)
{
    struct glspv_json_writer writer = {};
    glspv_json_open_container(&writer, nullptr, false);
    glspv_json_add_number(&writer, "version", FORMAT_VERSION);
    glspv_json_add_number(&writer, "shader", table->shader);
    glspv_json_add_string(&writer, "stage", glspv_stage_extension(table->stage));
    glspv_json_open_container(&writer, "sites", true);
    for (uint32_t i = 0; i < table->sites.count; i++)
        write_site(&writer, &table->sites.items[i]);
    glspv_json_close_container(&writer, true);
    glspv_json_close_container(&writer, false);
    struct job job = {.ctx = ctx, .text = glspv_json_finish_text(&writer)};
    if (!job.text)
        glspv_raise_error(ctx, nullptr,
                          "cannot write the site table: a file name or a format string is not "
                          "valid UTF-8, or memory is exhausted");
    run_job(&job, copy_text_to_arena);
    return job.arena_text;
}

[[noreturn]] static void report_invalid_table(struct glspv_context *ctx, const char *reason)
{
    glspv_raise_error(ctx, nullptr, "not a site table: %s", reason);
}

static void unpack_json(struct glspv_context *ctx, json_t *object, const char *format, ...)
{
    json_error_t error;
    va_list arguments;
    va_start(arguments, format);
    int status = json_vunpack_ex(object, &error, 0, format, arguments);
    va_end(arguments);
    if (status != 0)
        report_invalid_table(ctx, error.text);
}

static uint32_t find_name(struct glspv_context *ctx, const char *const *names, uint32_t count,
                          const char *name)
{
    for (uint32_t i = 0; i < count; i++)
        if (names[i] && strcmp(names[i], name) == 0)
            return i;
    report_invalid_table(ctx, glspv_format_string(ctx, "'%s' is unknown", name));
}

static struct glspv_site_value read_value(struct glspv_context *ctx, json_t *object)
{
    const char *type = nullptr;
    int component_count = 0;
    unpack_json(ctx, object, "{ss si}", "type", &type, "components", &component_count);
    if (component_count < 1 || component_count > 4)
        report_invalid_table(ctx,
                             glspv_format_string(ctx, "a value must have 1 to 4 components, not %d",
                                                 component_count));
    return (struct glspv_site_value){find_name(ctx, scalar_names, GLSPV_SCALAR_COUNT, type),
                                     (uint32_t)component_count};
}

static struct glspv_check_site read_site(struct glspv_context *ctx, json_t *object)
{
    const char *kind = nullptr, *file = nullptr, *message = nullptr;
    json_int_t line = 0, column = 0;
    json_t *values = nullptr;
    unpack_json(ctx, object, "{ss ss sI sI ss so}", "kind", &kind, "file", &file, "line", &line,
                "column", &column, "message", &message, "values", &values);
    struct glspv_check_site site = {
        .kind = 1 << find_name(ctx, kind_names, GLSPV_COUNT(kind_names), kind),
        .loc = {glspv_copy_string(ctx, file), (uint32_t)line, (uint32_t)column},
        .message = glspv_copy_string(ctx, message),
    };
    for (size_t i = 0; i < json_array_size(values); i++)
        GLSPV_PUSH(ctx, site.values, read_value(ctx, json_array_get(values, i)));
    return site;
}

static void read_table(void *argument)
{
    struct job *job = argument;
    struct glspv_context *ctx = job->ctx;
    int version = 0;
    unpack_json(ctx, job->root, "{si}", "version", &version);
    if (version != FORMAT_VERSION)
        glspv_raise_error(ctx, nullptr,
                          "the site table has version %d, and this release reads version %d",
                          version, FORMAT_VERSION);
    json_int_t shader = 0;
    const char *stage = nullptr;
    json_t *sites = nullptr;
    unpack_json(ctx, job->root, "{sI ss so}", "shader", &shader, "stage", &stage, "sites", &sites);
    job->table.shader = (uint32_t)shader;
    job->table.stage = glspv_stage_from_word(stage);
    for (size_t i = 0; i < json_array_size(sites); i++)
        GLSPV_PUSH(ctx, job->table.sites, read_site(ctx, json_array_get(sites, i)));
}

struct glspv_site_table glspv_read_sites(struct glspv_context *ctx, const char *json)
{
    json_error_t error;
    struct job job = {.ctx = ctx, .root = json_loads(json, 0, &error)};
    if (!job.root)
        report_invalid_table(ctx, error.text);
    run_job(&job, read_table);
    return job.table;
}
