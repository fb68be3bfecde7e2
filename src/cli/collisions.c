// Each path maps to a key that is equal for all names of one file, so sorting finds the collisions.
#include "cli/collisions.h"

#include "cli/support.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static constexpr int MAX_LINK_DEPTH = 40; // as in Linux
static constexpr size_t RECENT_INPUT_COUNT = 64;

struct file_use {
    const char *key, *path;
    const struct cli_output *output; // NULL for an input
    size_t index;                    // orders uses of one file, inputs first
};

static const char **input_paths;
static size_t input_count;

void cli_protect_input(const char *path)
{
    // Consecutive jobs mostly include the same files, and each entry costs a system call.
    for (size_t i = input_count; i && input_count - i < RECENT_INPUT_COUNT; i--)
        if (strcmp(input_paths[i - 1], path) == 0)
            return;
    const char *copy = cli_format_string("%s", path);
    CLI_APPEND(input_paths, input_count, copy);
}

static const char *format_key(const struct cli_file_status *status)
{
    return cli_format_string("%" PRIx64 ":%" PRIx64, status->device, status->index);
}

// The key of a path that does not exist yet is its parent directory's key and its base name.
static const char *get_path_key(const char *path, int link_depth)
{
    struct cli_file_status status;
    if (cli_get_file_status(*path ? path : ".", &status))
        return format_key(&status);
    const char *name = cli_get_base_name(path);
    int directory_length = (int)(name - path);
    if (!*path || strlen(path) == cli_get_drive_length(path))
        return path;
    if (!*name) // a trailing separator
        return get_path_key(cli_format_string("%.*s", directory_length - 1, path), link_depth);

    const char *directory = cli_format_string("%.*s", directory_length, path);
    const char *target = link_depth < MAX_LINK_DEPTH ? cli_read_link(path) : nullptr;
    if (target)
        return get_path_key(cli_format_string("%s%s", *target == '/' ? "" : directory, target),
                            link_depth + 1);
    const char *parent = get_path_key(directory, link_depth);
    if (strcmp(name, ".") == 0)
        return parent;
    const char *separator = strrchr(parent, '/');
    if (separator && strcmp(name, "..") == 0)
        return cli_format_string("%.*s", (int)(separator - parent), parent);
    return cli_format_string("%s/%s", parent, cli_fold_file_name(name));
}

// Returns NULL for a device, a pipe or a missing input, since writing there destroys no data.
static const char *get_use_key(const struct file_use *use)
{
    struct cli_file_status status;
    if (strcmp(use->path, "-") == 0) {
        int stream = use->output ? CLI_STANDARD_OUTPUT : CLI_STANDARD_INPUT;
        return cli_get_stream_status(stream, &status) && status.regular ? format_key(&status)
                                                                        : nullptr;
    }
    if (cli_get_file_status(use->path, &status))
        return status.regular ? format_key(&status) : nullptr;
    return use->output ? get_path_key(use->path, 0) : nullptr;
}

static int compare_uses(const void *left, const void *right)
{
    const struct file_use *a = left, *b = right;
    int order = strcmp(a->key, b->key);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

// Outputs to standard output are concatenated, and identical contents lose nothing.
static bool can_share_file(const struct cli_output *a, const struct cli_output *b)
{
    return (cli_is_standard_output(a->path) && cli_is_standard_output(b->path)) ||
           (a->size == b->size && (!a->size || memcmp(a->bytes, b->bytes, a->size) == 0));
}

struct file_uses {
    struct file_use *items;
    size_t count;
};

static void add_use(struct file_uses *uses, const char *path, const struct cli_output *output)
{
    struct file_use use = {.path = path, .output = output, .index = uses->count};
    use.key = get_use_key(&use);
    if (use.key)
        CLI_APPEND(uses->items, uses->count, use);
}

bool cli_check_collisions(const struct cli_outputs *groups, size_t group_count)
{
    struct file_uses uses = {};
    for (size_t i = 0; i < input_count; i++)
        add_use(&uses, input_paths[i], nullptr);
    for (const struct cli_outputs *group = groups; group < groups + group_count; group++)
        for (size_t i = 0; i < group->count; i++)
            add_use(&uses, group->items[i].path, &group->items[i]);
    if (uses.count)
        qsort(uses.items, uses.count, sizeof *uses.items, compare_uses);

    for (size_t i = 1; i < uses.count; i++) {
        const struct file_use *earlier = &uses.items[i - 1], *use = &uses.items[i];
        if (!use->output || strcmp(earlier->key, use->key) != 0 ||
            (earlier->output && can_share_file(earlier->output, use->output)))
            continue;
        cli_report_error("the output '%s' would replace %s '%s'", use->path,
                         earlier->output ? "another output of this run," : "the input",
                         earlier->path);
        return false;
    }
    return true;
}
