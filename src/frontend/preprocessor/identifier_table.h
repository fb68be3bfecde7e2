// The hash table of interned spellings. The first probe is inline, since the lexer runs it for
// every name and number.
#ifndef GLSPV_FRONTEND_PREPROCESSOR_IDENTIFIER_TABLE_H
#define GLSPV_FRONTEND_PREPROCESSOR_IDENTIFIER_TABLE_H

#include "frontend/preprocessor/simd_scan.h"
#include "frontend/tokens.h"

// The first GLSPV_SIMD_WIDTH bytes of a spelling, zero-padded. Few spellings are longer, so most
// are hashed and compared without a loop.
struct glspv_spelling_prefix {
    uint64_t low, high;
};

static inline struct glspv_spelling_prefix glspv_load_spelling_prefix(const char *text,
                                                                      size_t length)
{
    static const uint64_t ones_then_zeros[4] = {UINT64_MAX, UINT64_MAX};
    struct glspv_spelling_prefix prefix, mask;
    memcpy(&prefix, text, sizeof prefix);
    memcpy(&mask,
           (const char *)ones_then_zeros +
               (length < GLSPV_SIMD_WIDTH ? GLSPV_SIMD_WIDTH - length : 0),
           sizeof mask);
    return (struct glspv_spelling_prefix){prefix.low & mask.low, prefix.high & mask.high};
}

// An interned identifier is followed by its zero-padded text.
static inline bool glspv_has_spelling_prefix(const struct glspv_identifier *identifier,
                                             struct glspv_spelling_prefix prefix)
{
    struct glspv_spelling_prefix stored;
    memcpy(&stored, identifier + 1, sizeof stored);
    return stored.low == prefix.low && stored.high == prefix.high;
}

static inline uint64_t glspv_mix_spelling_hash(uint64_t state, struct glspv_spelling_prefix prefix)
{
    const uint64_t multiplier = 0x9e3779b97f4a7c15;
    state = (state ^ prefix.low) * multiplier;
    return (state ^ state >> 32 ^ prefix.high) * multiplier;
}

static inline uint32_t glspv_get_first_slot(uint32_t hash, uint32_t capacity)
{
    return (uint32_t)((uint64_t)hash * capacity >> 32);
}

void glspv_pp_init_identifier_table(struct glspv_tokens *tokens, size_t source_length);

// The slow path of glspv_pp_intern_spelling(), with the same parameters and result.
struct glspv_identifier *glspv_pp_probe_identifier_table(struct glspv_tokens *tokens,
                                                         const char *text, size_t length, int kind);

// Interns a spelling of the token kind `kind`. `text` must be padded. The value of a number or a
// string is parsed from `text`.
static GLSPV_INLINE struct glspv_identifier *
glspv_pp_intern_spelling(struct glspv_tokens *tokens, const char *text, size_t length, int kind)
{
    if (length < GLSPV_SIMD_WIDTH) {
        struct glspv_spelling_prefix prefix = glspv_load_spelling_prefix(text, length);
        uint32_t hash = (uint32_t)(glspv_mix_spelling_hash(0, prefix) >> 32);
        struct glspv_identifier *identifier =
            tokens->identifiers[glspv_get_first_slot(hash, tokens->identifier_capacity)];
        if (identifier && glspv_has_spelling_prefix(identifier, prefix))
            return identifier;
    }
    return glspv_pp_probe_identifier_table(tokens, text, length, kind);
}

#endif
