// Reads tokens and numbers from one line of a script. Each call advances `*line`, and all but
// accept_tokens() and is_end_of_line() fail the test on unexpected input. Parentheses, commas and
// semicolons count as whitespace.
#ifndef SCAN_H
#define SCAN_H

#include "scope.h"

#include <stdint.h>

// Consumes the tokens in `words` if they come next, and returns whether it did.
bool accept_tokens(const char **line, const char *words);

// Returns whether only whitespace or a comment remains.
bool is_end_of_line(const char **line);

// Fails the test unless the line is fully consumed.
void expect_end_of_line(const char **line);

const char *scan_token(const char **line);

// Returns the entry of `table` that the next token names. An entry starts with its name.
#define SCAN_TABLE_ENTRY(line, table) scan_table_entry(line, table, COUNT(table), sizeof *(table))
const void *scan_table_entry(const char **line, const void *table, size_t count, size_t entry_size);

// The index of the name that comes next, in an array of names.
#define SCAN_NAME(line, names)                                                                     \
    ((size_t)((const char *const *)SCAN_TABLE_ENTRY(line, names) - (names)))

// Negative values wrap around.
uint64_t scan_integer(const char **line);

// An integer below `limit`.
uint32_t scan_index(const char **line, size_t limit);

// A hexadecimal number is the value's bit pattern.
float scan_float(const char **line);
double scan_double(const char **line);
void scan_floats(const char **line, float *values, size_t count);

#endif
