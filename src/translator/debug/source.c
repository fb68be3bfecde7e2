// The source language in every module, and with -g the source text and line numbers.
#include "translator/debug/debug.h"
#include "translator/debug/internal.h"

glspv_id glspv_get_file_name_id(struct glspv_translator *translator, const char *name)
{
    return glspv_intern_string(translator->builder, name, strlen(name));
}

size_t glspv_get_source_chunk_length(const char *text, size_t length)
{
    size_t max_length = 4 * (0xffff - 8);
    if (length <= max_length)
        return length;
    for (int step = 0; step < 3 && ((uint8_t)text[max_length] & 0xc0) == 0x80; step++)
        max_length--;
    return max_length;
}

static void add_source(struct glspv_translator *translator, struct glspv_operands operands,
                       const struct glspv_file *file)
{
    const char *text = file->text;
    size_t length = file->length;
    uint32_t op = SpvOpSource;
    glspv_push_operand(translator->builder, &operands,
                       glspv_get_file_name_id(translator, file->name));
    do {
        size_t chunk = glspv_get_source_chunk_length(text, length);
        glspv_push_string(translator->builder, &operands, text, chunk);
        glspv_add_to_section(translator->builder, GLSPV_SECTION_SOURCE, op, operands);
        text += chunk;
        length -= chunk;
        operands.count = 0;
        op = SpvOpSourceContinued;
    } while (length);
}

static void emit_position(void *user_data, bool is_new_scope)
{
    struct glspv_translator *translator = user_data;
    if (translator->debug) {
        glspv_emit_debug_line(translator, is_new_scope);
        return;
    }
    const struct glspv_loc *loc = translator->builder->state.loc;
    glspv_emit_effect(translator->builder, SpvOpLine, 0,
                      GLSPV_OPS(glspv_get_file_name_id(translator, loc->file),
                                GLSPV_LITERAL(loc->line), GLSPV_LITERAL(loc->column)));
}

// Returns the name of the source that defines the entry point of `unit`, or includes the file that
// does. Returns the first source's name without an entry point, or if #line has renamed its file.
static const char *find_main_source_name(const struct glspv_unit *unit)
{
    const struct glspv_context *ctx = unit->ctx;
    const char *name = unit->entry ? unit->entry->loc.file : nullptr;
    for (uint32_t i = ctx->files.count; name && i--;) { // a file follows its includer in the list
        const struct glspv_file *file = &ctx->files.items[i];
        if (strcmp(file->name, name) != 0)
            continue;
        if (!file->included)
            return name;
        name = file->included_at.file;
    }
    return ctx->files.items[0].name;
}

void glspv_begin_debug_output(struct glspv_translator *translator)
{
    const struct glspv_unit *unit = translator->unit;
    uint32_t language =
        unit->profile == GLSPV_PROFILE_ES ? SpvSourceLanguageESSL : SpvSourceLanguageGLSL;
    struct glspv_operands source = GLSPV_OPS(GLSPV_LITERAL(language), GLSPV_LITERAL(unit->version));
    translator->builder->emit_position = translator->options->debug ? emit_position : nullptr;
    translator->builder->position_user_data = translator;
    bool names_file = translator->options->debug_file_name && !translator->options->debug;
    if (names_file)
        glspv_push_operand(translator->builder, &source,
                           glspv_get_file_name_id(translator, find_main_source_name(unit)));
    if (translator->options->debug == GLSPV_DEBUG_LINES)
        for (uint32_t i = 0; i < translator->ctx->files.count; i++)
            add_source(translator, source, &translator->ctx->files.items[i]);
    else if (names_file || translator->options->debug ||
             translator->options->names != GLSPV_NAMES_STRIP)
        glspv_add_to_section(translator->builder, GLSPV_SECTION_SOURCE, SpvOpSource, source);
    if (translator->options->debug == GLSPV_DEBUG_FULL)
        glspv_begin_debug_info(translator);
}
