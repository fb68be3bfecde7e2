// Scans runs of characters 16 bytes at a time with SIMD instructions, where available. A
// per-character loop ends with an unpredictable branch, which costs more than the rest of a token.
#ifndef GLSPV_FRONTEND_PREPROCESSOR_SIMD_SCAN_H
#define GLSPV_FRONTEND_PREPROCESSOR_SIMD_SCAN_H

#include "support/platform.h"

// The number of bytes that may be read from any position in a text, and so the padding after its
// terminator.
enum { GLSPV_SIMD_WIDTH = 16 };

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>

#define GLSPV_HAS_SIMD
typedef __m128i glspv_byte_vector;

static inline glspv_byte_vector glspv_match_byte(const char *cursor, char byte)
{
    return _mm_cmpeq_epi8(_mm_loadu_si128((const __m128i *)cursor), _mm_set1_epi8(byte));
}

static inline glspv_byte_vector glspv_match_name_characters(const char *cursor)
{
    // Volatile, since GCC would otherwise rebuild each vector from a scalar at every call.
#define REPEAT(byte) {(byte) * 0x0101010101010101, (byte) * 0x0101010101010101}
    static const volatile __m128i case_bit = REPEAT(0x20), underscore = REPEAT('_'),
                                  letter_bias = REPEAT(127 - 'z'), letter_min = REPEAT(127 - 26),
                                  digit_bias = REPEAT(127 - '9'), digit_min = REPEAT(127 - 10);
#undef REPEAT
    // A bias moves its range to the largest signed bytes, so that one comparison tests it.
    __m128i bytes = _mm_loadu_si128((const __m128i *)cursor);
    __m128i letters =
        _mm_cmpgt_epi8(_mm_add_epi8(_mm_or_si128(bytes, case_bit), letter_bias), letter_min);
    __m128i digits = _mm_cmpgt_epi8(_mm_add_epi8(bytes, digit_bias), digit_min);
    return _mm_or_si128(_mm_or_si128(letters, digits), _mm_cmpeq_epi8(bytes, underscore));
}

static inline glspv_byte_vector glspv_merge_byte_matches(glspv_byte_vector a, glspv_byte_vector b)
{
    return _mm_or_si128(a, b);
}

static inline glspv_byte_vector glspv_invert_byte_matches(glspv_byte_vector matches)
{
    return _mm_xor_si128(matches, _mm_set1_epi8(-1));
}

static inline unsigned glspv_count_leading_matches(glspv_byte_vector matches)
{
    return glspv_find_lowest_set_bit(~(uint64_t)_mm_movemask_epi8(matches));
}
#elif defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)
#include <arm_neon.h>

#define GLSPV_HAS_SIMD
typedef uint8x16_t glspv_byte_vector;

static inline glspv_byte_vector glspv_match_byte(const char *cursor, char byte)
{
    return vceqq_u8(vld1q_u8((const uint8_t *)cursor), vdupq_n_u8((uint8_t)byte));
}

static inline glspv_byte_vector glspv_match_byte_range(const char *cursor, char first, char last)
{
    uint8x16_t offset = vsubq_u8(vld1q_u8((const uint8_t *)cursor), vdupq_n_u8((uint8_t)first));
    return vcleq_u8(offset, vdupq_n_u8((uint8_t)(last - first)));
}

static inline glspv_byte_vector glspv_match_name_characters(const char *cursor)
{
    uint8x16_t letters = vorrq_u8(glspv_match_byte_range(cursor, 'a', 'z'),
                                  glspv_match_byte_range(cursor, 'A', 'Z'));
    return vorrq_u8(
        letters, vorrq_u8(glspv_match_byte_range(cursor, '0', '9'), glspv_match_byte(cursor, '_')));
}

static inline glspv_byte_vector glspv_merge_byte_matches(glspv_byte_vector a, glspv_byte_vector b)
{
    return vorrq_u8(a, b);
}

static inline glspv_byte_vector glspv_invert_byte_matches(glspv_byte_vector matches)
{
    return vmvnq_u8(matches);
}

static inline unsigned glspv_count_leading_matches(glspv_byte_vector matches)
{
    uint8x8_t nibbles = vshrn_n_u16(vreinterpretq_u16_u8(matches), 4); // four bits for each byte
    uint64_t others = ~vget_lane_u64(vreinterpret_u64_u8(nibbles), 0);
    return others ? glspv_find_lowest_set_bit(others) / 4 : GLSPV_SIMD_WIDTH;
}
#endif

#ifdef GLSPV_HAS_SIMD
static inline const char *glspv_find_name_end(const char *cursor)
{
    for (;; cursor += GLSPV_SIMD_WIDTH) {
        unsigned count = glspv_count_leading_matches(glspv_match_name_characters(cursor));
        if (count < GLSPV_SIMD_WIDTH)
            return cursor + count;
    }
}

static inline const char *glspv_find_indent_end(const char *cursor)
{
    for (;; cursor += GLSPV_SIMD_WIDTH) {
        unsigned count = glspv_count_leading_matches(glspv_merge_byte_matches(
            glspv_match_byte(cursor, ' '), glspv_match_byte(cursor, '\t')));
        if (count < GLSPV_SIMD_WIDTH)
            return cursor + count;
    }
}

// Returns the first newline, slash or quotation mark. A newline must precede the terminator.
static inline const char *glspv_find_line_delimiter(const char *cursor)
{
    for (;; cursor += GLSPV_SIMD_WIDTH) {
        glspv_byte_vector openers =
            glspv_merge_byte_matches(glspv_match_byte(cursor, '/'), glspv_match_byte(cursor, '"'));
        unsigned count = glspv_count_leading_matches(glspv_invert_byte_matches(
            glspv_merge_byte_matches(openers, glspv_match_byte(cursor, '\n'))));
        if (count < GLSPV_SIMD_WIDTH)
            return cursor + count;
    }
}
#else
static inline bool glspv_is_identifier_byte(char c)
{
    // Bit n of `set` corresponds to character n.
    static const uint64_t set[4] = {0x03ff000000000000, 0x07fffffe87fffffe};
    return set[(unsigned char)c / 64] >> (unsigned char)c % 64 & 1;
}

static inline const char *glspv_find_line_delimiter(const char *cursor)
{
    while (*cursor != '\n' && *cursor != '/' && *cursor != '"')
        cursor++;
    return cursor;
}

static inline const char *glspv_find_name_end(const char *cursor)
{
    while (glspv_is_identifier_byte(*cursor))
        cursor++;
    return cursor;
}

static inline const char *glspv_find_indent_end(const char *cursor)
{
    while (*cursor == ' ' || *cursor == '\t')
        cursor++;
    return cursor;
}
#endif

#endif
