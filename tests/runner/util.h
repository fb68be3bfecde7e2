// Strings, files, patterns and child processes for the shader runner.
#ifndef GLSPV_TESTS_RUNNER_UTIL_H
#define GLSPV_TESTS_RUNNER_UTIL_H

#include <stddef.h>

// Returns zeroed memory, valid until release_allocations(), as is every string that this header's
// functions return.
void *allocate_zeroed(size_t size);
void release_allocations(void);

__attribute__((format(printf, 1, 2))) char *format_string(const char *pattern, ...);

// Returns the null-terminated contents of the file at `path`, or NULL. `size` may be NULL.
char *read_file(const char *path, size_t *size);

// Returns the number of matches of the Perl `pattern` in `text`; ^ and $ match at each line. Exits
// on an invalid pattern.
unsigned count_matches(const char *pattern, const char *text);

// Returns the first capture group of the first match of `pattern` in `text`, or NULL.
char *capture_group(const char *pattern, const char *text);

// Runs a shell command. Returns its exit status (128 + N for signal N), and stores its stdout and
// stderr in `output`.
int run_command(const char *command, const char **output);

#endif
