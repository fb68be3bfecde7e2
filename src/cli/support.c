#include "cli/support.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct block {
    struct block *previous;
    _Alignas(double) _Alignas(void *) char bytes[];
};

// Keeps the blocks reachable, so that leak checkers report only real leaks.
static struct block *volatile last_block;

static const char *message_location;
static void (*exit_handler)(const char *message);

void cli_set_exit_handler(void (*handler)(const char *message))
{
    exit_handler = handler;
}

void cli_set_message_location(const char *location)
{
    message_location = location;
}

static void print_message(const char *severity, const char *format, va_list arguments)
{
    fprintf(stderr, "glspv: %s: ", severity);
    if (message_location)
        fprintf(stderr, "%s: ", message_location);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void cli_report_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_message("warning", format, arguments);
    va_end(arguments);
}

void cli_report_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_message("error", format, arguments);
    va_end(arguments);
}

void cli_exit_with_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char message[512];
    if (exit_handler)
        vsnprintf(message, sizeof message, format, arguments);
    else
        print_message("error", format, arguments);
    va_end(arguments);
    if (exit_handler)
        exit_handler(cli_format_string("%s", message));
    exit(EXIT_FAILURE);
}

void cli_exit(int status)
{
    if (exit_handler)
        exit_handler("a flag such as --help, which prints and exits, is not allowed");
    if (fflush(stdout) != 0 || ferror(stdout))
        cli_exit_with_error("cannot write to standard output: %s", strerror(errno));
    exit(status);
}

void *cli_alloc(size_t size)
{
    struct block *block = calloc(1, sizeof *block + size);
    if (!block)
        cli_exit_with_error("out of memory");
    block->previous = last_block;
    last_block = block;
    return block->bytes;
}

void *cli_append_item(const void *items, size_t *count, const void *item, size_t item_size)
{
    // The capacity is the count rounded up to a power of two.
    char *bytes = (char *)items;
    size_t used = *count * item_size;
    if ((*count & (*count - 1)) == 0) {
        bytes = cli_alloc(used ? 2 * used : item_size);
        if (used)
            memcpy(bytes, items, used);
    }
    memcpy(bytes + used, item, item_size);
    ++*count;
    return bytes;
}

char *cli_format_string(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(nullptr, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = cli_alloc(size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

bool cli_has_suffix(const char *text, const char *suffix)
{
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

bool cli_equals_ignore_case(const char *a, const char *b, size_t max_length)
{
    for (size_t i = 0; i < max_length && (a[i] || b[i]); i++)
        if (tolower((unsigned char)a[i]) != tolower((unsigned char)b[i]))
            return false;
    return true;
}
