// An iterator over the instructions of a SPIR-V module. It is header-only, and independent of the
// library and of SPIRV-Headers.
//
//     struct glspv_spirv_reader reader = glspv_init_spirv_reader(module->words,
//     module->word_count); while (glspv_read_spirv_instruction(&reader))
//         if (reader.opcode == SpvOpDecorate)
//             record_decoration(reader.words, reader.word_count);
#ifndef GLSPV_SPIRV_READER_H
#define GLSPV_SPIRV_READER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Word indices in a module's header, and its size (SPIR-V 1.6, 2.3).
enum {
    GLSPV_SPIRV_VERSION_WORD = 1,
    GLSPV_SPIRV_BOUND_WORD = 3,
    GLSPV_SPIRV_HEADER_WORD_COUNT = 5
};

struct glspv_spirv_reader {
    const uint32_t *words; // the current instruction, including its opcode word
    uint32_t opcode, word_count;
    size_t remaining_word_count; // after the current instruction
    bool malformed; // the header or an instruction is truncated, or an instruction has 0 words
};

// Returns a reader that is positioned before the first instruction. The header is not validated.
static inline struct glspv_spirv_reader glspv_init_spirv_reader(const uint32_t *words,
                                                                size_t word_count)
{
    struct glspv_spirv_reader reader = {words, 0, 0, 0, true};
    if (words && word_count >= GLSPV_SPIRV_HEADER_WORD_COUNT) {
        reader.word_count = GLSPV_SPIRV_HEADER_WORD_COUNT;
        reader.remaining_word_count = word_count - GLSPV_SPIRV_HEADER_WORD_COUNT;
        reader.malformed = false;
    }
    return reader;
}

// Advances to the next instruction. Returns false at the end of the module, or if `malformed` is
// set.
static inline bool glspv_read_spirv_instruction(struct glspv_spirv_reader *reader)
{
    if (!reader || !reader->remaining_word_count)
        return false;
    const uint32_t *words = reader->words + reader->word_count;
    uint32_t word_count = *words >> 16;
    reader->malformed = !word_count || word_count > reader->remaining_word_count;
    if (reader->malformed)
        return false;
    reader->words = words;
    reader->opcode = *words & 0xffff;
    reader->word_count = word_count;
    reader->remaining_word_count -= word_count;
    return true;
}

#endif
