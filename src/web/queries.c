// Hover and completion at a position in a job's source.
#include "web/job.h"

#include <glspv/editor.h>

// `range` counts from 0, and the host counts from 1.
static void emit_range(const struct glspv_range *range)
{
    glspv_host_add_range("range", range->file, range->start.line + 1, range->start.character + 1,
                         range->end.line + 1, range->end.character + 1);
}

static void emit_hover(const struct glspv_hover *hover)
{
    if (!hover)
        return;
    emit_range(&hover->range);
    glspv_host_add_text("declaration", hover->declaration);
    glspv_host_add_text("details", hover->details);
}

static void emit_completions(const struct glspv_completions *completions)
{
    static const char *const kind_names[] = {
        [GLSPV_NAME_VARIABLE] = "variable", [GLSPV_NAME_CONSTANT] = "constant",
        [GLSPV_NAME_MEMBER] = "member",     [GLSPV_NAME_FUNCTION] = "function",
        [GLSPV_NAME_TYPE] = "type",         [GLSPV_NAME_BLOCK] = "block",
        [GLSPV_NAME_MACRO] = "macro",       [GLSPV_NAME_KEYWORD] = "keyword"};
    if (!completions)
        return;
    emit_range(&completions->range);
    glspv_host_open_container("items", true);
    for (size_t i = 0; i < completions->count; i++) {
        const struct glspv_completion *item = completions->items[i];
        glspv_host_open_container(nullptr, false);
        glspv_host_add_text("name", item->name);
        glspv_host_add_text("detail", item->detail);
        glspv_host_add_text("kind", kind_names[item->kind]);
        glspv_host_add_flag("builtIn", item->is_builtin);
        glspv_host_close_container();
    }
    glspv_host_close_container();
}

bool glspv_web_run_query(struct glspv_web_job *job, bool completes, uint32_t line, uint32_t column)
{
    struct glspv_document *document = glspv_open_document(job->sources, &job->options, nullptr);
    if (!document)
        return false;
    struct glspv_position position = {line - 1, column - 1};
    if (completes)
        emit_completions(glspv_get_completions(document, nullptr, position));
    else
        emit_hover(glspv_get_hover(document, nullptr, position));
    glspv_close_document(document);
    return true;
}
