// A result as JavaScript objects. The reflection has the shape of the JSON in docs/reflection.md,
// against which tests/web compares it.
#include "web/web.h"

#include "reflect/visitor.h"

// The next two functions omit a value that does not apply: negative or NULL.

static void emit_number(const char *key, int64_t value)
{
    if (value >= 0)
        glspv_host_add_number(key, (double)value);
}

static void emit_text(const char *key, const char *value)
{
    if (value)
        glspv_host_add_text(key, value);
}

// Each macro emits `field` of the struct `from`, with the field's name as the key.
#define NUMBER(from, field) emit_number(#field, (from)->field)
#define TEXT(from, field) emit_text(#field, (from)->field)
#define LIST(from, field, count, emit_item)                                                        \
    do {                                                                                           \
        glspv_host_open_container(#field, true);                                                   \
        for (size_t i = 0; i < (from)->count; i++) {                                               \
            glspv_host_open_container(nullptr, false);                                             \
            emit_item((from)->field[i]);                                                           \
            glspv_host_close_container();                                                          \
        }                                                                                          \
        glspv_host_close_container();                                                              \
    } while (0)

static void emit_text_array(const char *key, const char *const *items, size_t count)
{
    glspv_host_open_container(key, true);
    for (size_t i = 0; i < count; i++)
        emit_text(nullptr, items[i]);
    glspv_host_close_container();
}

static void open_container([[maybe_unused]] void *user, const char *key, bool is_array)
{
    glspv_host_open_container(key, is_array);
}

static void close_container([[maybe_unused]] void *user, [[maybe_unused]] bool is_array)
{
    glspv_host_close_container();
}

static void add_number([[maybe_unused]] void *user, const char *key, int64_t value)
{
    glspv_host_add_number(key, (double)value);
}

static void add_bool([[maybe_unused]] void *user, const char *key, bool value)
{
    glspv_host_add_flag(key, value);
}

static void add_string([[maybe_unused]] void *user, const char *key, const char *value)
{
    glspv_host_add_text(key, value);
}

static void add_hex_string([[maybe_unused]] void *user, const char *key, const void *bytes,
                           size_t size)
{
    glspv_host_add_hex(key, bytes, size);
}

static const struct glspv_reflection_visitor host_visitor = {
    open_container, close_container, add_number, add_bool, add_string, add_hex_string, nullptr};

static void emit_diagnostic(const struct glspv_diagnostic *d)
{
    static const char *const severities[] = {"error", "warning", "note"};
    emit_text("severity", severities[d->severity]);
    TEXT(d, message), TEXT(d, file), NUMBER(d, line), NUMBER(d, column);
    emit_text("sourceLine", d->source_line);
    emit_text("warningName", d->warning_name);
    if (d->physical_file)
        glspv_host_add_range("range", d->physical_file, d->physical_line, d->column,
                             d->physical_line + (d->end_line - d->line), d->end_column);
    if (d->included_from) {
        glspv_host_open_container("includedFrom", false);
        emit_diagnostic(d->included_from);
        glspv_host_close_container();
    }
}

static void emit_module(const struct glspv_module *m)
{
    emit_text("stage", glspv_stage_extension(m->stage));
    glspv_host_add_words("words", m->words, m->word_count);
    emit_text_array("features", m->features, m->feature_count);
    emit_text_array("extensions", m->extensions, m->extension_count);
}

void glspv_web_emit_result(const struct glspv_result *result)
{
    glspv_host_add_flag("ok", result->status == GLSPV_OK);
    LIST(result, modules, module_count, emit_module);
    LIST(result, diagnostics, diagnostic_count, emit_diagnostic);
    TEXT(result, log);
    emit_text_array("includes", result->includes, result->include_count);
    if (result->reflection)
        glspv_visit_reflection(&host_visitor, "reflection", result->reflection);
}
