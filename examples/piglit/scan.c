#include "scan.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define SEPARATORS " \t\r(),;"

static const char *skip_separators(const char *text)
{
    return text + strspn(text, SEPARATORS);
}

static size_t get_token_length(const char *text)
{
    return strcspn(text, SEPARATORS "#");
}

bool accept_tokens(const char **line, const char *words)
{
    const char *rest = *line;
    while (*words) {
        size_t length = get_token_length(words);
        rest = skip_separators(rest);
        if (get_token_length(rest) != length || strncmp(rest, words, length) != 0)
            return false;
        rest += length;
        words = skip_separators(words + length);
    }
    *line = rest;
    return true;
}

bool is_end_of_line(const char **line)
{
    *line = skip_separators(*line);
    return get_token_length(*line) == 0;
}

void expect_end_of_line(const char **line)
{
    if (!is_end_of_line(line))
        fail_test("unexpected trailing text '%s'", *line);
}

const char *scan_token(const char **line)
{
    if (is_end_of_line(line))
        fail_test("expected a token before the end of the line");
    size_t length = get_token_length(*line);
    *line += length;
    return format_text("%.*s", (int)length, *line - length);
}

const void *scan_table_entry(const char **line, const void *table, size_t count, size_t entry_size)
{
    for (size_t i = 0; i < count; i++) {
        const void *entry = (const char *)table + i * entry_size;
        if (accept_tokens(line, *(const char *const *)entry))
            return entry;
    }
    fail_test("unknown command or keyword: %s", skip_separators(*line));
}

// Advances `*line` to `end`, where a conversion stopped, and skips a suffix such as the "lf" of
// 1.0lf.
static void finish_number(const char **line, const char *end)
{
    if (end == *line)
        fail_test("expected a number at '%s'", *line);
    *line = end + strspn(end, "fFlLuU");
}

static bool is_hexadecimal_next(const char **line)
{
    *line = skip_separators(*line);
    return strncmp(*line, "0x", 2) == 0;
}

uint64_t scan_integer(const char **line)
{
    char *end;
    *line = skip_separators(*line);
    uint64_t value = strtoull(*line, &end, 0);
    finish_number(line, end);
    return value;
}

uint32_t scan_index(const char **line, size_t limit)
{
    uint64_t value = scan_integer(line);
    if (value >= limit)
        fail_test("%" PRId64 " is out of range: the limit is %zu", (int64_t)value, limit);
    return (uint32_t)value;
}

double scan_double(const char **line)
{
    double value;
    if (is_hexadecimal_next(line)) {
        uint64_t bits = scan_integer(line);
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    char *end;
    value = strtod(*line, &end);
    finish_number(line, end);
    return value;
}

float scan_float(const char **line)
{
    if (!is_hexadecimal_next(line))
        return (float)scan_double(line);
    uint32_t bits = (uint32_t)scan_integer(line);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

void scan_floats(const char **line, float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        values[i] = scan_float(line);
}
