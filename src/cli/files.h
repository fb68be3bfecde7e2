// Reading inputs and replacing outputs. The path "-" is standard input or standard output.
#ifndef GLSPV_CLI_FILES_H
#define GLSPV_CLI_FILES_H

#include <stddef.h>

// Reads the file at `path`, stopping after more than `limit` bytes. Returns null-terminated text
// that the caller frees, or NULL with errno set. Thread-safe.
char *cli_read_file(const char *path, size_t limit, size_t *length);

// Returns the contents of the file at `path` as null-terminated text valid until exit, or exits
// with an error.
// No output may then replace it.
const char *cli_load_file(const char *path, size_t *length);

bool cli_is_standard_output(const char *path);

// Whether an output to `path` is a regular file, rather than a stream or a device.
bool cli_is_replaceable(const char *path);

struct cli_output {
    const char *path;
    const void *bytes;
    size_t size;
};

struct cli_outputs {
    struct cli_output *items;
    size_t count;
};

// The bytes are not copied.
void cli_add_output(struct cli_outputs *outputs, const char *path, const void *bytes, size_t size);

// Writes each output to a temporary file in its destination's directory, and renames them once all
// are complete, so a failure leaves the old files unchanged. A fatal signal removes the temporary
// files. Devices and pipes are written directly. Reports its errors. Call cli_check_collisions()
// first.
bool cli_write_outputs(const struct cli_outputs *outputs);

#endif
