#include "frontend/preprocessor/confinement.h"

#include <stdlib.h>

// Makes no allocation in the arena, so that no failure can skip the caller's free().
static bool is_inside(const char *resolved_path, const char *directory)
{
    char *resolved_directory = glspv_resolve_path(*directory ? directory : ".");
    if (!resolved_directory)
        return false;
    size_t length = strlen(resolved_directory);
    length -= resolved_directory[length - 1] == '/'; // the root directory
    bool inside =
        strncmp(resolved_path, resolved_directory, length) == 0 && resolved_path[length] == '/';
    free(resolved_directory);
    return inside;
}

bool glspv_is_confined_include(struct glspv_context *ctx, const char *source_name, const char *path)
{
    // A source that is not a file, such as "<stdin>", must not expose the working directory.
    bool has_directory = glspv_get_file_size(source_name, &(uint64_t){});
    const char *source_directory =
        glspv_copy_bytes(ctx, source_name, glspv_get_directory_length(source_name));

    char *resolved_path = glspv_resolve_path(path);
    if (!resolved_path)
        return false;
    bool inside = has_directory && is_inside(resolved_path, source_directory);
    for (size_t i = 0; !inside && i < ctx->options.include_dir_count; i++)
        inside = is_inside(resolved_path, ctx->options.include_dirs[i]);
    free(resolved_path);
    return inside;
}
