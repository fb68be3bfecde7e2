// Conversion of positions, and lookup by position.
#include "analysis/index/index.h"

const struct glspv_index_file *glspv_find_index_file(const struct glspv_index *index,
                                                     const char *name)
{
    for (uint32_t i = 0; i < index->files.count; i++)
        if (strcmp(index->files.items[i]->name, name) == 0)
            return index->files.items[i];
    return nullptr;
}

struct glspv_span glspv_get_line_span(const struct glspv_index_file *file, uint32_t line)
{
    line = line ? line : 1;
    if (line >= file->line_offsets.count)
        return (struct glspv_span){file, file->line_offsets.count, 1, 0};
    const uint32_t *offsets = file->line_offsets.items;
    return (struct glspv_span){file, line, 1, offsets[line] - offsets[line - 1] - 1};
}

const char *glspv_get_span_text(struct glspv_span span)
{
    struct glspv_span line = glspv_get_line_span(span.file, span.line);
    uint32_t offset = span.column ? span.column - 1 : 0;
    return span.file->text + span.file->line_offsets.items[line.line - 1] +
           (offset < line.length ? offset : line.length);
}

// Returns the code units of the character that starts with `byte`; 0 for a continuation byte.
static uint32_t count_code_units(enum glspv_encoding encoding, char byte)
{
    if (encoding == GLSPV_ENCODING_UTF8)
        return 1;
    if ((byte & 0xc0) == 0x80)
        return 0;
    return encoding == GLSPV_ENCODING_UTF16 && (unsigned char)byte >= 0xf0 ? 2 : 1;
}

// The file's text excludes a byte order mark, but the caller's positions include it.
static uint32_t get_first_character(const struct glspv_index *index, struct glspv_span line)
{
    if (line.line > 1 || !line.file->has_bom)
        return 0;
    return index->encoding == GLSPV_ENCODING_UTF8 ? 3 : 1;
}

static struct glspv_position encode_position(const struct glspv_index *index,
                                             struct glspv_span span)
{
    struct glspv_span line = glspv_get_line_span(span.file, span.line);
    struct glspv_position position = {line.line - 1, get_first_character(index, line)};
    const char *end = glspv_get_span_text(span);
    for (const char *c = glspv_get_span_text(line); c < end; c++)
        position.character += count_code_units(index->encoding, *c);
    return position;
}

struct glspv_range glspv_encode_span(const struct glspv_index *index, struct glspv_span span)
{
    struct glspv_span end = span;
    end.column += span.length;
    return (struct glspv_range){span.file->name, encode_position(index, span),
                                encode_position(index, end)};
}

struct glspv_span glspv_decode_position(const struct glspv_index *index,
                                        const struct glspv_index_file *file,
                                        struct glspv_position position)
{
    struct glspv_span line =
        glspv_get_line_span(file, position.line + (position.line < UINT32_MAX));
    const char *text = glspv_get_span_text(line);
    uint32_t offset = 0;
    for (uint32_t character = get_first_character(index, line); offset < line.length; offset++) {
        character += count_code_units(index->encoding, text[offset]);
        if (character > position.character)
            break;
    }
    return (struct glspv_span){file, line.line, offset + 1, 0};
}

int glspv_compare_spans(struct glspv_span a, struct glspv_span b)
{
    if (a.line != b.line)
        return a.line < b.line ? -1 : 1;
    return (a.column > b.column) - (a.column < b.column);
}

const struct glspv_occurrence *glspv_find_occurrence(const struct glspv_index *index,
                                                     struct glspv_span cursor)
{
    for (uint32_t i = 0; cursor.file && i < index->occurrences.count; i++) {
        const struct glspv_occurrence *occurrence = &index->occurrences.items[i];
        struct glspv_span span = occurrence->span;
        if (span.line == cursor.line && span.file == cursor.file && !occurrence->is_pasted &&
            span.column <= cursor.column && cursor.column <= span.column + span.length)
            return occurrence;
    }
    return nullptr;
}

uint32_t glspv_count_tokens_before(const struct glspv_index *index, struct glspv_span cursor)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < index->tokens.count; i++) {
        // A token of an included file has the location of the #include in the cursor's file.
        struct glspv_span span = index->tokens.items[i].span;
        while (span.file && span.file != cursor.file)
            span = (struct glspv_span){span.file->includer, span.file->include_line, 1, 0};
        if (span.file && glspv_compare_spans(span, cursor) < 0)
            count = i + 1;
        else if (span.file && !count)
            count = i;
    }
    return count;
}
