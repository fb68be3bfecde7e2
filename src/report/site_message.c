// Formats a site's message. A conversion is `%`, then C's flags, width and precision, optional `vN`
// and `l`, and a letter. The table records each value's type, so the letter selects only the
// notation.
#include "report/sites.h"

#include "support/text.h"
#include "tree/tree.h"

#include <math.h>

struct conversion {
    const char *style; // the flags, width and precision
    char letter;
    const char *end;
};

static uint32_t count_scalar_words(enum glspv_scalar scalar)
{
    return glspv_get_scalar_bit_width(scalar) / 32;
}

uint32_t glspv_count_site_words(const struct glspv_check_site *site)
{
    uint32_t words = 0;
    for (uint32_t i = 0; i < site->values.count; i++)
        words += site->values.items[i].component_count *
                 count_scalar_words(site->values.items[i].scalar);
    return words;
}

static const char *skip_characters(const char *text, const char *set, size_t max_length)
{
    size_t length = strspn(text, set);
    return text + (length < max_length ? length : max_length);
}

// `text` follows the `%`. The result's `letter` is 0 if `text` is not a valid conversion.
static struct conversion read_conversion(struct glspv_context *ctx, const char *text)
{
    static const char digits[] = "0123456789";
    const char *cursor = skip_characters(skip_characters(text, "-+ #0", 5), digits, 3);
    if (*cursor == '.')
        cursor = skip_characters(cursor + 1, digits, 3);
    const char *style = glspv_copy_bytes(ctx, text, (size_t)(cursor - text));
    if (*cursor == 'v')
        cursor = skip_characters(cursor + 1, "234", 1);
    cursor = skip_characters(cursor, "l", 2);
    if (!*cursor || !strchr("diouxXaAeEfFgG", *cursor))
        return (struct conversion){};
    return (struct conversion){style, *cursor, cursor + 1};
}

static void append_scalar(struct glspv_context *ctx, glspv_string *text,
                          struct conversion conversion, enum glspv_scalar scalar,
                          const uint32_t *words)
{
    uint64_t bits = words[0] | (count_scalar_words(scalar) == 2 ? (uint64_t)words[1] << 32 : 0);
    if (strchr("oxX", conversion.letter)) {
        glspv_append_format(
            ctx, text, glspv_format_string(ctx, "%%%sll%c", conversion.style, conversion.letter),
            (unsigned long long)bits);
    } else if (glspv_is_float(scalar)) {
        double value = glspv_decode_float(scalar, bits);
        int letter = strchr("diu", conversion.letter) ? 'g' : conversion.letter;
        glspv_append_format(ctx, text, glspv_format_string(ctx, "%%%s%c", conversion.style, letter),
                            isnan(value) ? fabs(value) : value); // a NaN's sign is not significant
    } else if (glspv_is_signed(scalar)) {
        glspv_append_format(ctx, text, glspv_format_string(ctx, "%%%slld", conversion.style),
                            scalar == GLSPV_INT ? (int32_t)bits : (long long)bits);
    } else {
        glspv_append_format(ctx, text, glspv_format_string(ctx, "%%%sllu", conversion.style),
                            (unsigned long long)bits);
    }
}

const char *glspv_format_site_message(struct glspv_context *ctx,
                                      const struct glspv_check_site *site, const uint32_t *words)
{
    glspv_string text = {};
    glspv_append_string(ctx, &text, "");
    uint32_t next = 0;
    for (const char *cursor = site->message; *cursor;) {
        struct conversion conversion = {};
        if (*cursor == '%' && next < site->values.count)
            conversion = read_conversion(ctx, cursor + 1);
        if (!conversion.letter) {
            glspv_append_bytes(ctx, &text, cursor, 1);
            cursor += cursor[0] == '%' && cursor[1] == '%' ? 2 : 1;
            continue;
        }
        struct glspv_site_value value = site->values.items[next++];
        bool bracketed = value.component_count > 1 && site->kind != GLSPV_CHECK_PRINTF;
        glspv_append_string(ctx, &text, bracketed ? "(" : "");
        for (uint32_t component = 0; component < value.component_count; component++) {
            glspv_append_string(ctx, &text, component ? ", " : "");
            append_scalar(ctx, &text, conversion, value.scalar, words);
            words += count_scalar_words(value.scalar);
        }
        glspv_append_string(ctx, &text, bracketed ? ")" : "");
        // GL_EXT_debug_printf's conversion for a 64-bit number is "%ul".
        cursor = conversion.end + (value.scalar == GLSPV_UINT64 && conversion.letter == 'u' &&
                                   *conversion.end == 'l');
    }
    return text.items;
}
