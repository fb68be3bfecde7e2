// The hash table of interned spellings.
#include "frontend/preprocessor/identifier_table.h"
#include "frontend/builtins/keywords.h"
#include "frontend/characters.h"
#include "frontend/preprocessor/state.h"

enum { MIN_CAPACITY = 256, MAX_INITIAL_CAPACITY = 4096, GROWTH_FACTOR = 4 };

static void resize_table(struct glspv_tokens *tokens, uint32_t capacity)
{
    struct glspv_identifier **identifiers =
        GLSPV_NEW(tokens->ctx, struct glspv_identifier *, capacity);
    for (uint32_t i = 0; i < tokens->identifier_capacity; i++) {
        if (!tokens->identifiers[i])
            continue;
        uint32_t slot = glspv_get_first_slot(tokens->identifiers[i]->hash, capacity);
        while (identifiers[slot])
            slot = (slot + 1) & (capacity - 1);
        identifiers[slot] = tokens->identifiers[i];
    }
    tokens->identifiers = identifiers;
    tokens->identifier_capacity = capacity;
}

// A source has a new spelling for every 20 to 50 bytes, and the table is at most a third full.
void glspv_pp_init_identifier_table(struct glspv_tokens *tokens, size_t source_length)
{
    enum { BYTES_PER_SLOT = 8 };
    uint32_t capacity = MIN_CAPACITY;
    while (capacity < MAX_INITIAL_CAPACITY && capacity < source_length / BYTES_PER_SLOT)
        capacity *= 2;
    resize_table(tokens, capacity);
}

// Desktop GLSL has no limit on name length before 4.50. The limit here keeps names within SPIR-V's
// maximum string length.
static size_t get_max_token_length(const struct glspv_language *language, int kind)
{
    enum { MAX_LEGACY_NAME_LENGTH = 32768 };
    if (language->api == GLSPV_GL_API_WEBGL1)
        return GLSPV_MAX_WEBGL1_TOKEN_LENGTH;
    bool unlimited = language->rules == GLSPV_RULES_GL && !language->for_glslang &&
                     language->profile != GLSPV_PROFILE_ES && language->version < 450;
    return unlimited && kind == GLSPV_TOKEN_IDENTIFIER ? MAX_LEGACY_NAME_LENGTH
                                                       : GLSPV_MAX_TOKEN_LENGTH;
}

// The kind of a token of one ASCII character is that character.
static bool is_control_character(int kind)
{
    return (kind > 0 && kind < ' ' && kind != '\n') || kind == 0x7f;
}

static struct glspv_identifier *create_identifier(const struct glspv_tokens *tokens,
                                                  const char *text, size_t length, uint32_t hash,
                                                  int kind)
{
    struct glspv_context *ctx = tokens->ctx;
    size_t max_length = length > GLSPV_MAX_WEBGL1_TOKEN_LENGTH
                            ? get_max_token_length(&tokens->language, kind)
                            : GLSPV_MAX_WEBGL1_TOKEN_LENGTH;
    struct glspv_identifier *identifier = glspv_alloc(
        ctx, sizeof *identifier + (length < GLSPV_SIMD_WIDTH ? GLSPV_SIMD_WIDTH : length + 1));
    struct glspv_spelling_prefix prefix = glspv_load_spelling_prefix(text, length);
    identifier->text = length < GLSPV_SIMD_WIDTH ? memcpy(identifier + 1, &prefix, sizeof prefix)
                                                 : memcpy(identifier + 1, text, length);
    identifier->length = (uint32_t)length;
    identifier->hash = hash;
    identifier->kind = (uint8_t)kind;
    if (length > max_length) {
        identifier->kind = GLSPV_TOKEN_INVALID;
        identifier->error_message =
            glspv_format_string(ctx, "token is longer than %u characters", (unsigned)max_length);
    } else if (kind == GLSPV_TOKEN_INT) {
        glspv_pp_read_number(ctx, identifier);
    } else if (kind == GLSPV_TOKEN_STRING) {
        glspv_pp_read_string(ctx, identifier);
    } else if (kind == GLSPV_TOKEN_INVALID || is_control_character(kind)) {
        identifier->kind = GLSPV_TOKEN_INVALID;
        identifier->error_message = glspv_describe_invalid_character(ctx, identifier->text);
    }
    return identifier;
}

struct glspv_identifier *glspv_pp_probe_identifier_table(struct glspv_tokens *tokens,
                                                         const char *text, size_t length, int kind)
{
    struct glspv_spelling_prefix prefix = glspv_load_spelling_prefix(text, length);
    uint64_t state = glspv_mix_spelling_hash(0, prefix);
    for (size_t done = GLSPV_SIMD_WIDTH; done < length; done += GLSPV_SIMD_WIDTH)
        state =
            glspv_mix_spelling_hash(state, glspv_load_spelling_prefix(text + done, length - done));
    uint32_t hash = (uint32_t)(state >> 32);
    uint32_t slot = glspv_get_first_slot(hash, tokens->identifier_capacity);
    for (struct glspv_identifier *identifier; (identifier = tokens->identifiers[slot]);) {
        if (glspv_has_spelling_prefix(identifier, prefix) && identifier->length == length &&
            (length <= GLSPV_SIMD_WIDTH || memcmp(identifier->text, text, length) == 0))
            return identifier;
        slot = (slot + 1) & (tokens->identifier_capacity - 1);
    }
    struct glspv_identifier *identifier = create_identifier(tokens, text, length, hash, kind);
    tokens->identifiers[slot] = identifier;
    if (++tokens->identifier_count * 3 >= tokens->identifier_capacity)
        resize_table(tokens, tokens->identifier_capacity * GROWTH_FACTOR);
    // Predefined names are VULKAN and GL_*.
    if (identifier->kind == GLSPV_TOKEN_IDENTIFIER && (*text == 'G' || *text == 'V'))
        glspv_pp_predefine_macro(tokens, identifier);
    return identifier;
}

const char *glspv_pp_copy_padded(struct glspv_context *ctx, const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(glspv_alloc(ctx, size + GLSPV_SIMD_WIDTH), text, size);
}

struct glspv_identifier *glspv_intern_identifier(struct glspv_tokens *tokens, const char *text)
{
    bool number = *text >= '0' && *text <= '9';
    return glspv_pp_intern_spelling(tokens, glspv_pp_copy_padded(tokens->ctx, text), strlen(text),
                                    number ? GLSPV_TOKEN_INT : GLSPV_TOKEN_IDENTIFIER);
}

bool glspv_pp_contains_double_underscore(const char *text)
{
    for (; (text = strchr(text, '_')); text++)
        if (text[1] == '_')
            return true;
    return false;
}

// Sets the high bit of each byte of `word` that is an underscore, and clears all other bits.
static uint64_t match_underscores(uint64_t word)
{
    constexpr uint64_t ones = 0x0101010101010101;
    uint64_t difference = word ^ ones * '_';
    return ~(((difference & ones * 0x7f) + ones * 0x7f) | difference) & ones * 0x80;
}

// Tests the zero-padded text of a short identifier eight bytes at a time.
static bool has_double_underscore(const struct glspv_identifier *identifier)
{
    const char *text = identifier->text;
    if (identifier->length >= GLSPV_SIMD_WIDTH)
        return glspv_pp_contains_double_underscore(text);
    uint64_t words[2]; // they overlap, so that one of them has each pair of the 15 bytes
    memcpy(&words[0], text, sizeof *words);
    memcpy(&words[1], text + 7, sizeof *words);

    uint64_t pairs = 0;
    for (size_t i = 0; i < GLSPV_COUNT(words); i++)
        pairs |= match_underscores(words[i]) & match_underscores(words[i]) >> 8;
    return pairs;
}

bool glspv_pp_mark_used(struct glspv_pp *pp, struct glspv_identifier *identifier)
{
    if (identifier->kind == GLSPV_TOKEN_END || identifier->kind == GLSPV_TOKEN_INVALID ||
        identifier->kind == '#' || identifier->kind == GLSPV_TOKEN_PASTE)
        return false;
    identifier->flags |= GLSPV_IDENTIFIER_USED;
    if (identifier->kind != GLSPV_TOKEN_IDENTIFIER)
        return true;
    identifier->keyword = glspv_find_keyword(pp->ctx, identifier->text);
    if (has_double_underscore(identifier))
        identifier->flags |= GLSPV_IDENTIFIER_DOUBLE_UNDERSCORE;
    return true;
}

bool glspv_pp_try_mark_passthrough(struct glspv_pp *pp, struct glspv_identifier *identifier)
{
    if (glspv_pp_is_macro_name(identifier) ||
        (!(identifier->flags & GLSPV_IDENTIFIER_USED) && !glspv_pp_mark_used(pp, identifier)))
        return false;
    identifier->flags |= GLSPV_IDENTIFIER_PASSTHROUGH;
    return true;
}
