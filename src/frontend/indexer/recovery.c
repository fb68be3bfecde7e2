// Runs the front end for an editor. The parser recovers from errors, but the preprocessor stops at
// its first. So the offending text is blanked and the source is preprocessed again. Only the first
// run's diagnostics are kept, since the others may result from the blanking.
#include "frontend/frontend.h"
#include "frontend/indexer/state.h"

enum { MAX_RUN_COUNT = 16, FALLBACK_VERSION = 460 };

struct run {
    struct glspv_context *ctx;
    struct glspv_source source;
};

static void blank_site(char *line, uint32_t column)
{
    size_t length = strcspn(line, "\n"), start = column ? column - 1 : 0, end = start + 1;
    const char *hash = line + strspn(line, " \t");
    if (*hash == '#' || start >= length) {
        // A conditional stays open for its #endif, unless that is the error.
        static const char always[] = "#if 1";
        bool opens = *hash == '#' && glspv_starts_with(hash + 1 + strspn(hash + 1, " \t"), "if") &&
                     length >= strlen(always) &&
                     !(glspv_starts_with(line, always) &&
                       strlen(always) + strspn(line + strlen(always), " ") == length);
        memset(line, ' ', length);
        if (opens)
            memcpy(line, always, sizeof always - 1);
        return;
    }
    if (line[start] == '"' || line[start] == '/')
        end = length;
    while (end < length && (line[end] & 0x80 || (glspv_is_name_character(line[start]) &&
                                                 glspv_is_name_character(line[end]))))
        end++;
    memset(line + start, ' ', end - start);
}

void glspv_blank_error_sites(const struct glspv_indexer *indexer, const char *name, char *text)
{
    for (uint32_t i = 0; i < indexer->error_sites.count; i++) {
        const struct glspv_error_site *site = &indexer->error_sites.items[i];
        char *line = strcmp(site->file, name) == 0 ? text : nullptr;
        for (uint32_t number = 1; line && *line && number < site->line; number++)
            line += strcspn(line, "\n") + 1;
        if (line)
            blank_site(line, site->column);
    }
}

static void preprocess_source(void *argument)
{
    struct run *run = argument;
    struct glspv_source source = run->source;
    run->ctx->indexer->tokens = glspv_read_source(run->ctx, &source);
}

// Returns false if no diagnostic from index `first` on is an error with a location.
static bool add_error_sites(struct glspv_context *ctx, uint32_t first)
{
    struct glspv_indexer *indexer = ctx->indexer;
    uint32_t previous_count = indexer->error_sites.count;
    for (uint32_t i = first; i < ctx->diagnostics.count; i++) {
        const struct glspv_diagnostic *error = ctx->diagnostics.items[i];
        if (error->severity == GLSPV_SEVERITY_ERROR && error->file && error->line)
            GLSPV_PUSH(ctx, indexer->error_sites,
                       ((struct glspv_error_site){error->file, error->line, error->column}));
    }
    return indexer->error_sites.count > previous_count;
}

// Gives the parser physical lines, and records where each file is first included.
static void finish_files(struct glspv_indexer *indexer)
{
    struct glspv_tokens *tokens = indexer->tokens;
    for (uint32_t i = 0; i < tokens->regions.count; i++) {
        struct glspv_region *region = &tokens->regions.items[i];
        region->name = tokens->ctx->files.items[region->file].name;
        region->line_offset = 0;
    }
    for (uint32_t i = 0; i < tokens->directives.count; i++) {
        const struct glspv_directive *directive = &tokens->directives.items[i];
        if (directive->kind != GLSPV_DIRECTIVE_FILE_CHANGE ||
            directive->loc_token.identifier->kind == GLSPV_TOKEN_END)
            continue;
        struct glspv_index_file *file =
            indexer->loaded_files.items[tokens->regions.items[directive->next.region].file];
        if (file->includer || file == indexer->index.files.items[0] || file->is_virtual)
            continue;
        file->includer =
            indexer->loaded_files.items[tokens->regions.items[directive->loc_token.region].file];
        file->include_line = directive->loc_token.line;
    }
}

static void parse_source(void *argument)
{
    struct glspv_context *ctx = argument;
    struct glspv_tokens *tokens = ctx->indexer->tokens;
    bool has_entry_point = false;
    const struct glspv_identifier *entry_point =
        glspv_intern_identifier(tokens, ctx->options.source_entry_point);
    for (uint32_t i = 0; !has_entry_point && i < tokens->list.count; i++)
        has_entry_point = tokens->list.items[i].identifier == entry_point;
    if (has_entry_point)
        glspv_parse_stage(ctx, &tokens, 1);
    else
        glspv_check_source(ctx, tokens);
}

void glspv_index_source(struct glspv_context *ctx, struct glspv_source source)
{
    struct glspv_indexer *indexer = ctx->indexer;
    struct run run = {ctx, source};
    glspv_try_call(ctx, preprocess_source, &run);
    enum glspv_status first_status = ctx->status;
    uint32_t first_count = ctx->diagnostics.count, checked_count = 0;
    for (int i = 1; ctx->status == GLSPV_ERROR_SOURCE && i < MAX_RUN_COUNT; i++) {
        if (!ctx->options.default_version && ctx->files.count &&
            (ctx->options.dialect != GLSPV_DIALECT_GL ||
             strstr(ctx->files.items[0].text, "#version")))
            ctx->options.default_version = FALLBACK_VERSION; // #version may be missing or invalid
        else if (!add_error_sites(ctx, checked_count))
            break;
        checked_count = ctx->diagnostics.count;
        ctx->status = GLSPV_OK;
        ctx->files.count = 0;
        glspv_try_call(ctx, preprocess_source, &run);
    }
    if (indexer->tokens) {
        finish_files(indexer);
        glspv_try_call(ctx, parse_source, ctx);
    }
    if (first_status != GLSPV_OK) {
        ctx->status = first_status;
        ctx->diagnostics.count = first_count;
    }
    glspv_attach_builtins(&indexer->index, indexer->dialect);
}
