#include "frontend/characters.h"

const char *glspv_describe_invalid_character(struct glspv_context *ctx, const char *text)
{
    static const uint32_t minimums[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    unsigned length = 1 + (bytes[0] >= 0xc0) + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t code_point = length == 1 ? bytes[0] : bytes[0] & 0x7fu >> length;
    bool valid = length == 1 ? bytes[0] < 0x80 : bytes[0] < 0xf8;
    for (unsigned i = 1; valid && i < length; i++) {
        valid = (bytes[i] & 0xc0) == 0x80;
        code_point = code_point << 6 | (bytes[i] & 0x3f);
    }
    if (!valid || code_point < minimums[length] || code_point > 0x10ffff ||
        (code_point >= 0xd800 && code_point <= 0xdfff))
        return glspv_format_string(ctx, "invalid byte 0x%02X in source, which is not UTF-8",
                                   bytes[0]);
    return glspv_format_string(ctx, "invalid character U+%04X in source", (unsigned)code_point);
}
