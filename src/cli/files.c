#include "cli/files.h"

#include "cli/collisions.h"
#include "cli/support.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_standard_stream(const char *path)
{
    return strcmp(path, "-") == 0;
}

bool cli_is_standard_output(const char *path)
{
    return is_standard_stream(path) || strcmp(path, "/dev/stdout") == 0;
}

static char *read_until_end(int file, size_t limit, size_t *length)
{
    char *text = nullptr;
    size_t capacity = 0;
    ptrdiff_t bytes_read = 1;
    for (*length = 0; bytes_read > 0 && *length <= limit; *length += (size_t)bytes_read) {
        if (*length == capacity) {
            capacity = capacity ? 2 * capacity : 4096;
            char *resized = realloc(text, capacity + 1);
            if (!resized)
                goto failed;
            text = resized;
        }
        bytes_read = cli_read_bytes(file, text + *length, capacity - *length);
        if (bytes_read < 0)
            goto failed;
    }
    text[*length] = '\0';
    return text;

failed:
    free(text);
    return nullptr;
}

// Closes `file`, and returns true if `succeeded` is set and closing succeeds. Preserves the errno
// of the first failure.
static bool close_file_keeping_errno(int file, bool succeeded)
{
    int error = errno;
    bool closed = cli_close_file(file);
    if (!succeeded)
        errno = error;
    return succeeded && closed;
}

char *cli_read_file(const char *path, size_t limit, size_t *length)
{
    if (is_standard_stream(path))
        return read_until_end(CLI_STANDARD_INPUT, limit, length);
    int file = cli_open_file(path, CLI_READ);
    if (file < 0)
        return nullptr;
    char *text = read_until_end(file, limit, length);
    close_file_keeping_errno(file, text != nullptr);
    return text;
}

const char *cli_load_file(const char *path, size_t *length)
{
    enum { SIZE_LIMIT = 1 << 28 };
    char *bytes = cli_read_file(path, SIZE_LIMIT, length);
    if (!bytes || *length > SIZE_LIMIT) {
        int error = bytes ? EFBIG : errno;
        free(bytes);
        cli_exit_with_error("cannot read '%s': %s", path, strerror(error));
    }
    cli_protect_input(path);
    const char *copy = memcpy(cli_alloc(*length + 1), bytes, *length);
    free(bytes);
    return copy;
}

void cli_add_output(struct cli_outputs *outputs, const char *path, const void *bytes, size_t size)
{
    struct cli_output output = {path, bytes, size};
    CLI_APPEND(outputs->items, outputs->count, output);
}

static bool write_output(int file, const struct cli_output *output)
{
    for (size_t done = 0; done < output->size;) {
        ptrdiff_t bytes_written =
            cli_write_bytes(file, (const char *)output->bytes + done, output->size - done);
        if (bytes_written < 0)
            return false;
        done += (size_t)bytes_written;
    }
    return true;
}

// The temporary file and destination of an output to a regular file.
struct replacement {
    const char *destination;        // NULL if the output is written in place
    const char *volatile temporary; // NULL unless that file may exist
};

// Read by the interrupt handler.
static const struct replacement *volatile pending_replacements;
static volatile size_t pending_count;

static void remove_temporary_files(void)
{
    for (size_t i = 0; i < pending_count; i++)
        if (pending_replacements[i].temporary)
            cli_remove_file(pending_replacements[i].temporary);
    pending_count = 0;
}

static const char *find_destination(const char *path)
{
    return is_standard_stream(path) ? nullptr : cli_find_destination(path);
}

bool cli_is_replaceable(const char *path)
{
    return find_destination(path) != nullptr;
}

static bool write_temporary_file(const struct cli_output *output, struct replacement *replacement)
{
    static unsigned serial;
    const char *destination = replacement->destination = find_destination(output->path);
    if (!destination)
        return true;

    int directory_length = (int)(cli_get_base_name(destination) - destination);
    int file;
    do {
        replacement->temporary = cli_format_string("%.*s.glspv-%u-%u", directory_length,
                                                   destination, cli_get_process_id(), serial++);
        file = cli_open_file(replacement->temporary, CLI_CREATE_NEW);
    } while (file < 0 && errno == EEXIST);
    if (file < 0) {
        replacement->temporary = nullptr;
        return false;
    }
    cli_copy_permissions(file, destination);
    return close_file_keeping_errno(file, write_output(file, output));
}

static bool write_in_place(const struct cli_output *output, struct replacement *replacement)
{
    if (replacement->destination)
        return true;
    if (fflush(stdout) != 0)
        return false;
    if (cli_is_standard_output(output->path))
        return write_output(CLI_STANDARD_OUTPUT, output);
    int file = cli_open_file(output->path, CLI_OVERWRITE);
    return file >= 0 && close_file_keeping_errno(file, write_output(file, output));
}

static bool commit_replacement(const struct cli_output *output, struct replacement *replacement)
{
    (void)output;
    return !replacement->temporary ||
           cli_replace_file(replacement->temporary, replacement->destination);
}

bool cli_write_outputs(const struct cli_outputs *outputs)
{
    static bool (*const steps[])(const struct cli_output *, struct replacement *) = {
        write_temporary_file, write_in_place, commit_replacement};
    struct replacement *replacements = cli_alloc(outputs->count * sizeof *replacements);
    cli_set_interrupt_handler(remove_temporary_files);
    pending_replacements = replacements;
    pending_count = outputs->count;
    bool written = true;
    for (size_t step = 0; step < CLI_COUNT(steps); step++) {
        for (size_t i = 0; written && i < outputs->count; i++) {
            written = steps[step](&outputs->items[i], &replacements[i]);
            if (!written)
                cli_report_error("cannot write '%s': %s", outputs->items[i].path, strerror(errno));
        }
    }
    remove_temporary_files();
    return written;
}
