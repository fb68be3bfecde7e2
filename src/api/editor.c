// The entry points of glspv/editor.h.
#include "api/options.h"
#include "frontend/indexer/state.h"

#include <fenv.h>
#include <stdlib.h>

struct document {
    struct glspv_document result; // first, so that the public functions can cast back
    struct glspv_context ctx;
    struct glspv_context query_ctx; // owns the result of the last query
    struct glspv_indexer indexer;
    bool has_result, is_index_started, is_index_complete;
};

// The caller's arguments, valid during the call.
struct request {
    struct document *document;
    const struct glspv_source *source;
    const struct glspv_options *caller_options;
    struct glspv_options options; // those in effect
    enum glspv_encoding encoding;
};

static void analyze_source(void *argument)
{
    const struct request *request = argument;
    struct glspv_context *ctx = &request->document->ctx;
    glspv_validate_options(ctx, request->caller_options);
    glspv_validate_sources(ctx, request->source, 1);
    struct glspv_source source = *request->source;
    source.name = source.name ? glspv_copy_string(ctx, source.name) : "<source>";
    source.length = source.length ? source.length : strlen(source.text);
    glspv_index_source(ctx, source);
}

static struct glspv_range get_diagnostic_range(const struct document *document,
                                               const struct glspv_diagnostic *diagnostic)
{
    const struct glspv_index *index = &document->indexer.index;
    const struct glspv_index_file *file =
        diagnostic->file ? glspv_map_get_name(&document->indexer.files_by_name, diagnostic->file)
                         : nullptr;
    if (!file || file->is_virtual || !diagnostic->line)
        return (struct glspv_range){.file = document->result.files[0]->name};
    return glspv_encode_span(index,
                             (struct glspv_span){file, diagnostic->line, diagnostic->column,
                                                 diagnostic->end_column - diagnostic->column});
}

static const struct glspv_document_diagnostic *
convert_diagnostic(struct document *document, const struct glspv_diagnostic *diagnostic)
{
    struct glspv_context *ctx = &document->ctx;
    const struct glspv_document_diagnostic **notes =
        GLSPV_NEW(ctx, const struct glspv_document_diagnostic *, diagnostic->note_count);
    for (size_t i = 0; i < diagnostic->note_count; i++)
        notes[i] = convert_diagnostic(document, diagnostic->notes[i]);
    struct glspv_document_diagnostic converted = {diagnostic->severity,
                                                  get_diagnostic_range(document, diagnostic),
                                                  diagnostic->message,
                                                  diagnostic->warning_name,
                                                  notes,
                                                  diagnostic->note_count};
    return glspv_copy_bytes(ctx, &converted, sizeof converted);
}

static void list_files(struct document *document, const char *source_name)
{
    struct glspv_context *ctx = &document->ctx;
    const struct glspv_index *index = &document->indexer.index;
    GLSPV_LIST(struct glspv_document_file *) files = {};
    GLSPV_PUSH(ctx, files, GLSPV_NEW(ctx, struct glspv_document_file, 1));
    files.items[0]->name = glspv_copy_string(ctx, source_name ? source_name : "<source>");
    for (uint32_t i = 1; i < index->files.count; i++) {
        const struct glspv_index_file *file = index->files.items[i];
        if (file->is_virtual)
            continue;
        GLSPV_PUSH(ctx, files, GLSPV_NEW(ctx, struct glspv_document_file, 1));
        GLSPV_LAST(files)->name = file->name;
        GLSPV_LAST(files)->included_at =
            file->includer && !file->includer->is_virtual
                ? glspv_encode_span(index, glspv_get_line_span(file->includer, file->include_line))
                : (struct glspv_range){.file = files.items[0]->name};
    }
    document->result.files = (const struct glspv_document_file *const *)files.items;
    document->result.file_count = files.count;
}

static void fill_result(void *argument)
{
    const struct request *request = argument;
    struct document *document = request->document;
    struct glspv_context *ctx = &document->ctx;
    struct glspv_document *result = &document->result;
    list_files(document, request->source ? request->source->name : nullptr);
    GLSPV_LIST(const struct glspv_document_diagnostic *) diagnostics = {};
    for (uint32_t i = 0; i < ctx->diagnostics.count; i++)
        if (ctx->diagnostics.items[i]->severity != GLSPV_SEVERITY_NOTE)
            GLSPV_PUSH(ctx, diagnostics, convert_diagnostic(document, ctx->diagnostics.items[i]));
    result->diagnostics = diagnostics.items;
    result->diagnostic_count = diagnostics.count;
    result->inactive_ranges = document->indexer.inactive_ranges.items;
    result->inactive_range_count = document->indexer.inactive_ranges.count;
    result->status = ctx->status;
    result->dialect = ctx->options.dialect;
    const struct glspv_tokens *tokens = document->indexer.tokens;
    result->stage = tokens ? tokens->language.stage : ctx->options.default_stage;
    result->version = tokens ? tokens->language.version : 0;
    document->has_result = ctx->status != GLSPV_ERROR_MEMORY;
}

static struct document *create_document(struct request request)
{
    struct document *document = calloc(1, sizeof *document);
    if (!document)
        return nullptr;
    request.document = document;
    glspv_init_context(&document->ctx, &request.options);
    glspv_init_context(&document->query_ctx, nullptr);
    // Only the arena uses the cache, since cached tokens would have no index events.
    document->ctx.options.cache = nullptr;
    document->ctx.indexer = &document->indexer;
    document->indexer.index.encoding = request.encoding;
    // Constant folding must not depend on the caller's floating-point environment.
    fenv_t caller_environment;
    fegetenv(&caller_environment);
    fesetenv(FE_DFL_ENV);
    glspv_try_call(&document->ctx, analyze_source, &request);
    fesetenv(&caller_environment);
    glspv_try_call(&document->ctx, fill_result, &request);
    if (document->has_result)
        return document;
    glspv_close_document(&document->result);
    return nullptr;
}

static size_t count_errors(const struct document *document)
{
    size_t count = 0;
    for (size_t i = 0; i < document->result.diagnostic_count; i++)
        count += document->result.diagnostics[i]->severity == GLSPV_SEVERITY_ERROR;
    return count;
}

// Returns the document with the fewest errors, among those of the languages that `first` suggests.
static struct document *detect_dialect(struct document *first, struct request request)
{
    struct glspv_language_candidates candidates = glspv_suggest_languages(&first->ctx);
    struct document *best = candidates.count ? nullptr : first;
    for (uint32_t i = 0; i < candidates.count && (!best || best->result.status); i++) {
        request.options.dialect = candidates.items[i].dialect;
        request.options.default_version = candidates.items[i].default_version;
        struct document *document = create_document(request);
        bool is_better = document && (!best || count_errors(document) < count_errors(best));
        glspv_close_document((struct glspv_document *)(is_better ? best : document));
        best = is_better ? document : best;
    }
    if (best != first)
        glspv_close_document(&first->result);
    return best;
}

struct glspv_document *glspv_open_document(const struct glspv_source *source,
                                           const struct glspv_options *caller_options,
                                           const struct glspv_document_options *caller_settings)
{
    struct glspv_document_options settings;
    struct glspv_options options;
    glspv_copy_sized_struct(&settings, sizeof settings, caller_settings);
    glspv_copy_sized_struct(&options, sizeof options, caller_options);
    options.size = sizeof options;
    options.parser = GLSPV_PARSER_GLSPV;
    options.combine_samplers = false; // it rewrites the declared types
    options.default_stage = options.default_stage ? options.default_stage : GLSPV_STAGE_FRAGMENT;
    struct request request = {nullptr, source, caller_options, options, settings.encoding};
    struct document *document = create_document(request);
    if (document && settings.detect_dialect && document->result.status == GLSPV_ERROR_SOURCE &&
        !options.dialect && !options.forced_version && !options.default_version &&
        options.target != GLSPV_TARGET_OPENGL)
        document = detect_dialect(document, request);
    return (struct glspv_document *)document;
}

void glspv_close_document(struct glspv_document *result)
{
    struct document *document = (struct document *)result;
    if (!document)
        return;
    glspv_free_arena(&document->ctx.arena);
    glspv_free_arena(&document->query_ctx.arena);
    free(document);
}

typedef const void *query_function(const struct glspv_query *query);

struct query_call {
    query_function *function;
    struct glspv_query query;
    const void *result;
};

static void build_index(void *argument)
{
    struct document *document = argument;
    document->is_index_started = true;
    glspv_build_index(&document->ctx);
    document->is_index_complete = true;
}

static void call_query(void *argument)
{
    struct query_call *call = argument;
    call->result = call->function(&call->query);
}

static const void *run_query(struct glspv_document *result, query_function *function,
                             const char *file_name, struct glspv_position position,
                             const char *new_name)
{
    struct document *document = (struct document *)result;
    if (!document)
        return nullptr;
    if (!document->is_index_started)
        glspv_try_call(&document->ctx, build_index, document);
    const struct glspv_index *index = &document->indexer.index;
    const struct glspv_index_file *file =
        glspv_find_index_file(index, file_name ? file_name : result->files[0]->name);
    if (!file || !document->is_index_complete || !index->list_builtins)
        return nullptr;
    // The arguments may point into the previous result.
    struct glspv_arena previous = document->query_ctx.arena;
    document->query_ctx.arena = (struct glspv_arena){};
    document->query_ctx.status = GLSPV_OK;
    struct query_call call = {.function = function,
                              .query = {&document->query_ctx, index,
                                        glspv_decode_position(index, file, position), new_name}};
    glspv_try_call(&document->query_ctx, call_query, &call);
    glspv_free_arena(&previous);
    return call.result;
}

const struct glspv_hover *glspv_get_hover(struct glspv_document *document, const char *file,
                                          struct glspv_position position)
{
    return run_query(document, glspv_query_hover, file, position, nullptr);
}

const struct glspv_range *glspv_find_definition(struct glspv_document *document, const char *file,
                                                struct glspv_position position)
{
    return run_query(document, glspv_query_definition, file, position, nullptr);
}

const struct glspv_references *glspv_find_references(struct glspv_document *document,
                                                     const char *file,
                                                     struct glspv_position position)
{
    return run_query(document, glspv_query_references, file, position, nullptr);
}

const struct glspv_references *glspv_plan_rename(struct glspv_document *document, const char *file,
                                                 struct glspv_position position,
                                                 const char *new_name)
{
    return run_query(document, glspv_query_rename, file, position, new_name);
}

const struct glspv_completions *glspv_get_completions(struct glspv_document *document,
                                                      const char *file,
                                                      struct glspv_position position)
{
    return run_query(document, glspv_query_completions, file, position, nullptr);
}

const struct glspv_signature_help *glspv_get_signature_help(struct glspv_document *document,
                                                            const char *file,
                                                            struct glspv_position position)
{
    return run_query(document, glspv_query_signature_help, file, position, nullptr);
}

const struct glspv_outline *glspv_get_outline(struct glspv_document *document, const char *file)
{
    return run_query(document, glspv_query_outline, file, (struct glspv_position){}, nullptr);
}
