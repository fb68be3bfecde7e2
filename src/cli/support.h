// Messages and memory for the program. Only the main thread may use these.
#ifndef GLSPV_CLI_SUPPORT_H
#define GLSPV_CLI_SUPPORT_H

#include "cli/system.h"

#define CLI_COUNT(array) (sizeof(array) / sizeof((array)[0]))

// Appends the l-value `item` to an array that only this macro has grown.
#define CLI_APPEND(items, count, item)                                                             \
    ((items) = cli_append_item(items, &(count), &(item), sizeof((items)[0])))

// Later messages start with `location`, such as "FILE:LINE", unless it is NULL.
void cli_set_message_location(const char *location);

void cli_report_warning(const char *format, ...) CLI_PRINTF(1, 2);
void cli_report_error(const char *format, ...) CLI_PRINTF(1, 2);

// Prints an error and exits with status 1.
_Noreturn void cli_exit_with_error(const char *format, ...) CLI_PRINTF(1, 2);

// Exits with `status`, or with 1 if standard output could not be written.
_Noreturn void cli_exit(int status);

// If `handler` is not NULL, the two functions above call it with the reason instead of exiting. It
// must not return.
void cli_set_exit_handler(void (*handler)(const char *message));

// Returns zeroed memory that stays valid until the program exits.
void *cli_alloc(size_t size);
void *cli_append_item(const void *items, size_t *count, const void *item, size_t item_size);
char *cli_format_string(const char *format, ...) CLI_PRINTF(1, 2);

bool cli_has_suffix(const char *text, const char *suffix);

// Returns whether the first `max_length` characters of `a` and `b` are equal, ignoring case.
bool cli_equals_ignore_case(const char *a, const char *b, size_t max_length);

#endif
