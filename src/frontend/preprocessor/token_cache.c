// Records what the lexer does with a file in the caller's cache, and replays it.
//
// A span starts where a file or a directive ends. A code span has the tokens up to and including
// the '#' of the next directive, or the end of the file. A skipped span is an inactive group, and
// has only its end. Neither depends on any macro, so all variants of a file share them. Directives
// are always lexed.
#include "frontend/preprocessor/state.h"
#include "support/cache.h"

enum buffer_index {
    SPAN_NUMBERS,     // for each line and span kind: a 1-based index in SPANS, or 0
    SPANS,            // struct glspv_span
    TOKENS,           // struct glspv_recorded_token
    SPELLINGS,        // struct spelling
    SPELLING_TEXT,    // null-terminated and padded
    SPELLING_BUCKETS, // the heads of the hash chains: a 1-based index in SPELLINGS, or 0
    BUFFER_COUNT,
};
static_assert((int)BUFFER_COUNT == GLSPV_CACHED_FILE_BUFFER_COUNT);

enum { BUCKET_COUNT = 256, MAX_CHAIN_LENGTH = 16 };

enum span_kind { SPAN_CODE, SPAN_SKIPPED, SPAN_KIND_COUNT };

struct glspv_span {
    uint32_t start_offset, first_token;
    // the state of the input file at the end
    uint32_t end_offset, line_start_offset, splice_index, line;
    bool ends_with_line_token;
    bool starts_with_line_token;
    bool is_complete; // false if an error or a full cache ended the recording
};

struct glspv_recorded_token {
    uint32_t line, column, spelling_index, flags;
};

struct spelling {
    struct glspv_identifier *identifier; // in the current compilation; NULL until it is needed
    uint32_t text_offset, next_number;
};

#define GET_ITEMS(file, index, type) ((type *)(file)->buffers[index].bytes)
#define GET_COUNT(file, index, type) ((uint32_t)((file)->buffers[index].size / sizeof(type)))

static void *extend_buffer(struct glspv_pp *pp, enum buffer_index index, size_t size)
{
    return glspv_extend_cache_buffer(pp->ctx, &pp->input->cached->buffers[index], size);
}

// Returns the uint32_t at `item_index` of a buffer that grows on demand; NULL if the cache is full.
static uint32_t *get_table_item(struct glspv_pp *pp, enum buffer_index index, size_t item_index)
{
    const struct glspv_cache_buffer *buffer = &pp->input->cached->buffers[index];
    size_t size = (item_index + 1) * sizeof(uint32_t);
    if (size > buffer->size && !extend_buffer(pp, index, size - buffer->size))
        return nullptr;
    return (uint32_t *)buffer->bytes + item_index;
}

struct glspv_cached_file *glspv_pp_attach_cached_file(struct glspv_context *ctx,
                                                      const struct glspv_file *source,
                                                      const char *spliced,
                                                      const char *const *splices)
{
    struct glspv_cached_file *file = glspv_find_cached_file(ctx, source->text, source->length);
    if (!file)
        return nullptr;
    file->text = spliced;
    file->splices = splices;
    file->has_splices = spliced != source->text;
    struct spelling *spellings = GET_ITEMS(file, SPELLINGS, struct spelling);
    for (uint32_t i = 0, count = GET_COUNT(file, SPELLINGS, struct spelling); i < count; i++)
        spellings[i].identifier = nullptr;
    return file;
}

// Spans.

// Returns the span of `kind` at the cursor, which is either complete, or new and to be recorded.
// Returns NULL if there is neither.
static struct glspv_span *find_or_add_span(struct glspv_pp *pp, enum span_kind kind)
{
    const struct glspv_input_file *input = pp->input;
    struct glspv_cached_file *file = input->cached;
    // Where continuations are not allowed, their effect depends on the language.
    if (!pp->allows_continuations && file->has_splices)
        return nullptr;
    uint32_t offset = (uint32_t)(input->cursor - file->text);
    uint32_t *number = get_table_item(pp, SPAN_NUMBERS,
                                      (size_t)(offset ? input->line : 0) * SPAN_KIND_COUNT + kind);
    if (!number)
        return nullptr;
    if (*number) {
        struct glspv_span *span = GET_ITEMS(file, SPANS, struct glspv_span) + (*number - 1);
        bool matches =
            span->start_offset == offset && span->starts_with_line_token == input->line_has_token;
        return matches && span->is_complete ? span : nullptr;
    }
    struct glspv_span *span = extend_buffer(pp, SPANS, sizeof *span);
    if (!span)
        return nullptr;
    *number = GET_COUNT(file, SPANS, struct glspv_span);
    span->start_offset = offset;
    span->starts_with_line_token = input->line_has_token;
    span->first_token = GET_COUNT(file, TOKENS, struct glspv_recorded_token);
    return span;
}

static void complete_span(struct glspv_span *span, const struct glspv_input_file *input)
{
    span->end_offset = (uint32_t)(input->cursor - input->cached->text);
    span->line_start_offset = (uint32_t)(input->line_start - input->cached->text);
    span->splice_index = (uint32_t)(input->splices - input->cached->splices);
    span->line = input->line;
    span->ends_with_line_token = input->line_has_token;
    span->is_complete = true;
}

static void jump_to_span_end(struct glspv_input_file *input, const struct glspv_span *span)
{
    input->cursor = input->cached->text + span->end_offset;
    input->line_start = input->cached->text + span->line_start_offset;
    input->splices = input->cached->splices + span->splice_index;
    input->line = span->line;
    input->line_has_token = span->ends_with_line_token;
}

void glspv_pp_skip_cached_group(struct glspv_pp *pp, void (*scan_group)(struct glspv_pp *))
{
    struct glspv_span *span = find_or_add_span(pp, SPAN_SKIPPED);
    if (span && span->is_complete) {
        jump_to_span_end(pp->input, span);
        return;
    }
    scan_group(pp);
    if (span)
        complete_span(span, pp->input);
}

void glspv_pp_begin_cached_span(struct glspv_pp *pp)
{
    struct glspv_span *span = find_or_add_span(pp, SPAN_CODE);
    pp->span = span;
    pp->replay_cursor =
        span && span->is_complete
            ? GET_ITEMS(pp->input->cached, TOKENS, struct glspv_recorded_token) + span->first_token
            : nullptr;
}

// Recording.

// Returns a 1-based index in SPELLINGS, or 0 if the cache is full. A spelling far down its hash
// chain is added again, which bounds the time.
static uint32_t record_spelling(struct glspv_pp *pp, const struct glspv_identifier *identifier)
{
    struct glspv_cached_file *file = pp->input->cached;
    uint32_t *head =
        get_table_item(pp, SPELLING_BUCKETS, (identifier->hash + identifier->kind) % BUCKET_COUNT);
    if (!head)
        return 0;
    struct glspv_cache_buffer *text = &file->buffers[SPELLING_TEXT];
    for (uint32_t number = *head, i = 0; number && i < MAX_CHAIN_LENGTH; i++) {
        const struct spelling *spelling =
            GET_ITEMS(file, SPELLINGS, struct spelling) + (number - 1);
        if (strcmp(text->bytes + spelling->text_offset, identifier->text) == 0)
            return number;
        number = spelling->next_number;
    }

    // The new text overwrites the padding of the previous one.
    uint32_t offset = text->size ? text->size - GLSPV_SIMD_WIDTH : 0;
    if (!extend_buffer(pp, SPELLING_TEXT,
                       offset + identifier->length + 1 + GLSPV_SIMD_WIDTH - text->size))
        return 0;
    memcpy(text->bytes + offset, identifier->text, identifier->length);
    struct spelling *spelling = extend_buffer(pp, SPELLINGS, sizeof *spelling);
    if (!spelling)
        return 0;
    *spelling = (struct spelling){.text_offset = offset, .next_number = *head};
    return *head = GET_COUNT(file, SPELLINGS, struct spelling);
}

static void record_token(struct glspv_pp *pp, const struct glspv_token *token)
{
    uint32_t number = record_spelling(pp, token->identifier);
    struct glspv_recorded_token *recorded =
        number ? extend_buffer(pp, TOKENS, sizeof *recorded) : nullptr;
    if (recorded)
        *recorded = (struct glspv_recorded_token){token->line, token->column, number - 1,
                                                  token->flags & ~(uint32_t)GLSPV_CONDITIONAL};
    else
        pp->span = nullptr;
}

// Replaying.

// The values that all tokens of a span share.
struct replayer {
    struct spelling *spellings;
    uint32_t region, flags;
};

static GLSPV_INLINE struct replayer load_replayer(const struct glspv_pp *pp)
{
    return (struct replayer){GET_ITEMS(pp->input->cached, SPELLINGS, struct spelling),
                             pp->input->region, pp->conditions.count ? GLSPV_CONDITIONAL : 0};
}

// Interns a spelling at its first use, as the lexer does, since interning may predefine a macro.
static GLSPV_INLINE void replay_token(struct glspv_pp *pp, struct replayer replayer,
                                      const struct glspv_recorded_token *recorded,
                                      struct glspv_token *token)
{
    struct spelling *spelling = &replayer.spellings[recorded->spelling_index];
    if (!spelling->identifier)
        spelling->identifier = glspv_pp_scan_spelling(
            pp, GET_ITEMS(pp->input->cached, SPELLING_TEXT, char) + spelling->text_offset);
    *token = (struct glspv_token){.identifier = spelling->identifier,
                                  .region = replayer.region,
                                  .line = recorded->line,
                                  .column = recorded->column,
                                  .flags = recorded->flags | replayer.flags};
}

void glspv_pp_copy_span_tokens(struct glspv_pp *pp, uint32_t end)
{
    glspv_token_list *list = &pp->out->list;
    if (!pp->replay_cursor) {
        uint32_t index = list->count;
        glspv_pp_lex_passthrough_tokens(pp, end);
        for (; pp->span && index < list->count; index++)
            record_token(pp, &list->items[index]);
        return;
    }
    // The last token of a span is not a pass-through token.
    struct replayer replayer = load_replayer(pp);
    const struct glspv_recorded_token *recorded = pp->replay_cursor;
    struct glspv_token *token = list->items + list->count;
    for (const struct glspv_token *limit = list->items + end; token < limit; token++) {
        replay_token(pp, replayer, recorded++, token);
        if (!glspv_pp_is_passthrough(pp, token->identifier)) {
            pp->lexed = *token;
            break;
        }
    }
    pp->replay_cursor = recorded;
    list->count = (uint32_t)(token - list->items);
}

struct glspv_token glspv_pp_read_span_token(struct glspv_pp *pp)
{
    struct glspv_token token = pp->lexed;
    if (!token.identifier && pp->replay_cursor)
        replay_token(pp, load_replayer(pp), pp->replay_cursor++, &token);
    else if (!token.identifier)
        token = glspv_pp_lex_token(pp);
    if (!pp->replay_cursor)
        record_token(pp, &token);
    if (!pp->span ||
        (token.identifier->kind != GLSPV_TOKEN_END && !glspv_pp_starts_directive(&token)))
        return token;
    if (pp->replay_cursor)
        jump_to_span_end(pp->input, pp->span);
    else
        complete_span(pp->span, pp->input);
    pp->span = nullptr;
    return token;
}
