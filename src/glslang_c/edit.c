#include "glslang_c/edit.h"

#include "glslang_c/objects.h"

#include <glspv/spirv_reader.h>
#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>
#include <spirv/unified1/spirv.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_STRING_LENGTH = 4 * (0xffff - 8) };

// Word indices in an OpExtInst, and in the DebugSource extended instruction.
enum { EXT_TYPE = 1, EXT_ID, EXT_SET, EXT_NUMBER, EXT_OPERAND, SOURCE_TEXT };

// The role of an id in the module's debug information.
enum role { OTHER, DEBUG_SET, MAIN_NAME, OLD_TEXT };

struct editor {
    struct buffer *out;
    const struct edits *edits;
    uint8_t *roles;
    uint32_t bound;
    bool full_debug;
    bool source_text_emitted; // an OpSource has the text; later OpSource instructions are omitted
    uint32_t first_chunk, chunk_count; // the ids of the new text's strings
};

// For instructions whose operands are an id and a string.
static bool has_string_operand(const struct glspv_spirv_reader *instruction, const char *text)
{
    size_t size = strlen(text) + 1;
    for (size_t i = 0; i < size; i++)
        if ((instruction->words[2 + i / 4] >> i % 4 * 8 & 0xff) != (uint8_t)text[i])
            return false;
    return true;
}

static bool is_debug_instruction(const struct editor *editor,
                                 const struct glspv_spirv_reader *instruction, uint32_t number)
{
    return instruction->opcode == SpvOpExtInst &&
           editor->roles[instruction->words[EXT_SET]] == DEBUG_SET &&
           instruction->words[EXT_NUMBER] == number;
}

static bool is_main_source(const struct editor *editor,
                           const struct glspv_spirv_reader *instruction)
{
    return is_debug_instruction(editor, instruction, NonSemanticShaderDebugInfo100DebugSource) &&
           editor->roles[instruction->words[EXT_OPERAND]] == MAIN_NAME;
}

static void record_roles(struct editor *editor, const struct glspv_spirv_reader *instruction)
{
    if (instruction->opcode == SpvOpExtInstImport &&
        has_string_operand(instruction, "NonSemantic.Shader.DebugInfo.100")) {
        editor->roles[instruction->words[1]] = DEBUG_SET;
        editor->full_debug = true;
    } else if (instruction->opcode == SpvOpString && has_string_operand(instruction, MAIN_SOURCE)) {
        editor->roles[instruction->words[1]] = MAIN_NAME;
    } else if (is_main_source(editor, instruction) && instruction->word_count > SOURCE_TEXT) {
        editor->roles[instruction->words[SOURCE_TEXT]] = OLD_TEXT;
    } else if (is_debug_instruction(editor, instruction,
                                    NonSemanticShaderDebugInfo100DebugSourceContinued)) {
        editor->roles[instruction->words[EXT_OPERAND]] = OLD_TEXT;
    }
}

// Emits an instruction that ends with the longest prefix of `text` that fits, unless `text` is
// NULL. Returns the prefix length.
static size_t emit_instruction(struct editor *editor, uint32_t op, const uint32_t *operands,
                               size_t count, const char *text, size_t length)
{
    if (length > MAX_STRING_LENGTH) {
        length = MAX_STRING_LENGTH;
        for (int step = 0; step < 3 && ((uint8_t)text[length] & 0xc0) == 0x80; step++)
            length--; // do not split a UTF-8 sequence
    }
    size_t text_words = text ? length / 4 + 1 : 0;
    uint32_t first = (uint32_t)(1 + count + text_words) << SpvWordCountShift | op;
    glspv_append_buffer_bytes(editor->out, &first, sizeof first);
    glspv_append_buffer_bytes(editor->out, operands, count * sizeof *operands);
    for (size_t offset = 0; offset < 4 * text_words; offset += 4) {
        uint32_t word = 0;
        for (size_t i = 0; i < 4 && offset + i < length; i++)
            word |= (uint32_t)(uint8_t)text[offset + i] << 8 * i;
        glspv_append_buffer_bytes(editor->out, &word, sizeof word);
    }
    return length;
}

static void emit_with_name(struct editor *editor, const struct glspv_spirv_reader *instruction,
                           const char *name)
{
    emit_instruction(editor, instruction->opcode, instruction->words + 1, 1, name, strlen(name));
}

static void add_text_strings(struct editor *editor)
{
    editor->first_chunk = editor->bound;
    for (size_t offset = 0; offset < editor->edits->length; editor->chunk_count++) {
        uint32_t id = editor->bound++;
        offset += emit_instruction(editor, SpvOpString, &id, 1, editor->edits->text + offset,
                                   editor->edits->length - offset);
    }
}

static void add_source(struct editor *editor, const struct glspv_spirv_reader *instruction)
{
    size_t length = editor->edits->length;
    size_t offset = emit_instruction(editor, SpvOpSource, instruction->words + 1, 3,
                                     length ? editor->edits->text : nullptr, length);
    while (offset < length)
        offset += emit_instruction(editor, SpvOpSourceContinued, nullptr, 0,
                                   editor->edits->text + offset, length - offset);
    editor->source_text_emitted = true;
}

static void add_debug_source(struct editor *editor, const struct glspv_spirv_reader *instruction)
{
    uint32_t chunk_count = instruction->word_count > SOURCE_TEXT ? editor->chunk_count : 0;
    uint32_t source[] = {instruction->words[EXT_TYPE],    instruction->words[EXT_ID],
                         instruction->words[EXT_SET],     instruction->words[EXT_NUMBER],
                         instruction->words[EXT_OPERAND], editor->first_chunk};
    emit_instruction(editor, SpvOpExtInst, source, chunk_count ? SOURCE_TEXT : EXT_OPERAND, nullptr,
                     0);
    for (uint32_t i = 1; i < chunk_count; i++) {
        uint32_t more[] = {
            instruction->words[EXT_TYPE], editor->bound++, instruction->words[EXT_SET],
            NonSemanticShaderDebugInfo100DebugSourceContinued, editor->first_chunk + i};
        emit_instruction(editor, SpvOpExtInst, more, EXT_OPERAND, nullptr, 0);
    }
}

// The library compiles only preprocessed text, so all source text in the module is replaced.
static bool contains_old_text(const struct editor *editor,
                              const struct glspv_spirv_reader *instruction)
{
    uint32_t op = instruction->opcode;
    return op == SpvOpSourceContinued || (op == SpvOpSource && editor->source_text_emitted) ||
           (op == SpvOpString && editor->roles[instruction->words[1]] == OLD_TEXT) ||
           is_debug_instruction(editor, instruction,
                                NonSemanticShaderDebugInfo100DebugSourceContinued);
}

static void edit_instruction(struct editor *editor, const struct glspv_spirv_reader *instruction)
{
    uint32_t op = instruction->opcode;
    if (contains_old_text(editor, instruction))
        return;
    if (op == SpvOpString && editor->roles[instruction->words[1]] == MAIN_NAME) {
        emit_with_name(editor, instruction, editor->edits->file);
        if (editor->full_debug && !editor->first_chunk)
            add_text_strings(editor);
    } else if ((op == SpvOpString || op == SpvOpName) && editor->edits->block_name &&
               has_string_operand(instruction, DEFAULT_BLOCK)) {
        emit_with_name(editor, instruction, editor->edits->block_name);
    } else if (op == SpvOpSource && instruction->word_count > 3) {
        add_source(editor, instruction);
    } else if (is_main_source(editor, instruction)) {
        add_debug_source(editor, instruction);
    } else {
        glspv_append_buffer_bytes(editor->out, instruction->words,
                                  instruction->word_count * sizeof(uint32_t));
    }
}

void glspv_edit_module(struct buffer *out, const struct glspv_module *module,
                       const struct edits *edits)
{
    const struct glspv_spirv_reader start =
        glspv_init_spirv_reader(module->words, module->word_count);
    struct editor editor = {
        .out = out, .edits = edits, .bound = module->words[GLSPV_SPIRV_BOUND_WORD]};
    editor.roles = calloc(editor.bound, 1);
    if (!editor.roles) {
        out->failed = true;
        return;
    }
    for (struct glspv_spirv_reader reader = start; glspv_read_spirv_instruction(&reader);)
        record_roles(&editor, &reader);
    glspv_append_buffer_bytes(out, module->words,
                              GLSPV_SPIRV_HEADER_WORD_COUNT * sizeof *module->words);
    for (struct glspv_spirv_reader reader = start; glspv_read_spirv_instruction(&reader);)
        edit_instruction(&editor, &reader);
    if (!out->failed)
        ((uint32_t *)out->data)[GLSPV_SPIRV_BOUND_WORD] = editor.bound;
    free(editor.roles);
}
