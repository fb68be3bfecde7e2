// Records the events of the preprocessor and the parser.
#include "frontend/indexer/state.h"
#include "frontend/preprocessor/state.h"

static void number_body_tokens(struct glspv_context *ctx,
                               const struct glspv_macro_definition *macro)
{
    struct glspv_indexer *indexer = ctx->indexer;
    for (uint32_t i = 0; i < macro->body.count; i++) {
        struct glspv_token *token = &macro->body.items[i];
        if (token->identifier->kind != GLSPV_TOKEN_IDENTIFIER ||
            indexer->body_tokens.count == UINT32_MAX >> GLSPV_BODY_TOKEN_SHIFT)
            continue;
        GLSPV_PUSH(ctx, indexer->body_tokens, token);
        token->flags |= indexer->body_tokens.count << GLSPV_BODY_TOKEN_SHIFT;
    }
}

void glspv_record_index_event(struct glspv_context *ctx, enum glspv_index_event_kind kind,
                              const struct glspv_token *token, const void *target)
{
    if (kind == GLSPV_INDEX_LANGUAGE) {
        ctx->indexer->dialect = target;
        return;
    }
    if (kind == GLSPV_INDEX_MACRO_DEFINITION)
        number_body_tokens(ctx, target);
    else if (kind == GLSPV_INDEX_MACRO_USE)
        token = glspv_copy_bytes(ctx, token, sizeof *token);
    else if (kind == GLSPV_INDEX_BUILTIN_CALL)
        target = glspv_copy_bytes(ctx, target, sizeof(struct glspv_signature));
    else if (!target)
        return;
    GLSPV_PUSH(ctx, ctx->indexer->events, ((struct glspv_index_event){kind, token, target}));
}

static struct glspv_index_file *create_file(struct glspv_context *ctx, const char *name,
                                            const char *text, size_t length)
{
    struct glspv_index_file *file = GLSPV_NEW(ctx, struct glspv_index_file, 1);
    file->name = name;
    file->text = ctx->indexer->error_sites.count ? glspv_copy_bytes(ctx, text, length) : text;
    file->is_virtual = ctx->files.count && strcmp(name, "<command line>") == 0;
    GLSPV_PUSH(ctx, file->line_offsets, 0);
    for (const char *c = text; (c = strchr(c, '\n')); c++)
        GLSPV_PUSH(ctx, file->line_offsets, (uint32_t)(c + 1 - text));
    return file;
}

void glspv_index_file(struct glspv_context *ctx, const char *name, char *text, size_t length,
                      bool has_bom)
{
    struct glspv_indexer *indexer = ctx->indexer;
    if (!ctx->files.count) // the preprocessor starts, or restarts
        indexer->events.count = indexer->body_tokens.count = indexer->inactive_ranges.count =
            indexer->loaded_files.count = 0;
    struct glspv_index_file *file = glspv_map_get_name(&indexer->files_by_name, name);
    if (!file) {
        file = create_file(ctx, name, text, length);
        file->has_bom = has_bom;
        *glspv_map_get_or_insert_name(ctx, &indexer->files_by_name, name) = file;
        GLSPV_PUSH(ctx, indexer->index.files, file);
    }
    GLSPV_PUSH(ctx, indexer->loaded_files, file);
    glspv_blank_error_sites(indexer, name, text);
}

void glspv_index_inactive_lines(const struct glspv_tokens *tokens, uint32_t region,
                                uint32_t first_line, uint32_t end_line)
{
    struct glspv_context *ctx = tokens->ctx;
    struct glspv_indexer *indexer = ctx->indexer;
    const struct glspv_index_file *file =
        indexer->loaded_files.items[tokens->regions.items[region].file];
    if (first_line >= end_line || file->is_virtual)
        return;
    struct glspv_range range =
        glspv_encode_span(&indexer->index, glspv_get_line_span(file, end_line - 1));
    range.start = (struct glspv_position){first_line - 1, 0};
    GLSPV_PUSH(ctx, indexer->inactive_ranges, glspv_copy_bytes(ctx, &range, sizeof range));
}
