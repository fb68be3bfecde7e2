#include "util.h"

#include <err.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

struct allocation {
    struct allocation *next;
    max_align_t bytes[];
};

static struct allocation *allocations;

void *allocate_zeroed(size_t size)
{
    struct allocation *allocation = calloc(1, sizeof *allocation + size);
    if (!allocation)
        err(EXIT_FAILURE, "calloc");
    allocation->next = allocations;
    allocations = allocation;
    return allocation->bytes;
}

void release_allocations(void)
{
    while (allocations) {
        struct allocation *next = allocations->next;
        free(allocations);
        allocations = next;
    }
}

// Moves `size` bytes from malloc'd `bytes` to a tracked allocation, and null-terminates them.
static char *move_to_tracked_memory(char *bytes, size_t size)
{
    char *copy = memcpy(allocate_zeroed(size + 1), bytes, size);
    free(bytes);
    return copy;
}

char *format_string(const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    char *text;
    int length = vasprintf(&text, pattern, arguments);
    va_end(arguments);
    if (length < 0)
        err(EXIT_FAILURE, "vasprintf");
    return move_to_tracked_memory(text, (size_t)length);
}

static char *read_stream(FILE *stream, size_t *size)
{
    char *bytes, chunk[4096];
    size_t length;
    FILE *copy = open_memstream(&bytes, &length);
    if (!copy)
        err(EXIT_FAILURE, "open_memstream");
    for (size_t count; (count = fread(chunk, 1, sizeof chunk, stream)) > 0;)
        fwrite(chunk, 1, count, copy);
    fclose(copy);
    if (size)
        *size = length;
    return move_to_tracked_memory(bytes, length);
}

char *read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return nullptr;
    char *bytes = read_stream(file, size);
    fclose(file);
    return bytes;
}

struct match {
    size_t end, group_start, group_end;
};

static bool find_match(const char *pattern, const char *text, size_t from, struct match *match)
{
    int error;
    PCRE2_SIZE offset;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED, PCRE2_MULTILINE,
                                     &error, &offset, nullptr);
    if (!code)
        errx(EXIT_FAILURE, "bad pattern at offset %zu: %s", offset, pattern);
    pcre2_match_data *data = pcre2_match_data_create_from_pattern(code, nullptr);
    int groups = pcre2_match(code, (PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, from, 0, data, nullptr);
    if (groups < PCRE2_ERROR_NOMATCH)
        errx(EXIT_FAILURE, "PCRE2 error %d while matching: %s", groups, pattern);
    if (groups > 0) {
        const PCRE2_SIZE *bounds = pcre2_get_ovector_pointer(data);
        const PCRE2_SIZE *group = groups > 1 ? bounds + 2 : bounds;
        *match = (struct match){bounds[1], group[0], group[1]};
    }
    pcre2_match_data_free(data);
    pcre2_code_free(code);
    return groups > 0;
}

unsigned count_matches(const char *pattern, const char *text)
{
    unsigned count = 0;
    struct match match;
    for (size_t from = 0; find_match(pattern, text, from, &match); from = match.end) {
        if (match.end == from)
            errx(EXIT_FAILURE, "a pattern must not match an empty text: %s", pattern);
        count++;
    }
    return count;
}

char *capture_group(const char *pattern, const char *text)
{
    struct match match;
    if (!find_match(pattern, text, 0, &match))
        return nullptr;
    return format_string("%.*s", (int)(match.group_end - match.group_start),
                         text + match.group_start);
}

int run_command(const char *command, const char **output)
{
    // NOLINTNEXTLINE(bugprone-command-processor): a case's flags are shell words.
    FILE *pipe = popen(format_string("exec %s 2>&1", command), "r");
    if (!pipe)
        err(EXIT_FAILURE, "popen");
    *output = read_stream(pipe, nullptr);
    int status = pclose(pipe);
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}
