#include "not_run.h"

#include "util.h"

#include <ctype.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *find_unsupported_extension(const char *log)
{
    return capture_group("error: .*extension not supported: (\\w+)", log);
}

const char *check_unsupported_extension(const char *release, const char *extension)
{
    const char *list = read_file(RUNNER_DIRECTORY "/glslang-unsupported.list", nullptr);
    if (!list)
        err(EXIT_FAILURE, "glslang-unsupported.list");
    if (capture_group(format_string("^(%s|any) %s$", release, extension), list))
        return nullptr;
    return format_string("glslang %s does not support %s, which is not in glslang-unsupported.list",
                         release, extension);
}

// Lavapipe's name contains the LLVM version, so its list is named after the Mesa release instead.
static const char *get_list_path(const char *directory, const struct gpu *gpu)
{
    if (gpu_get_mesa_version(gpu))
        return format_string("%s/lavapipe-%u.list", directory, gpu_get_mesa_version(gpu));
    char *name = capture_group("^([^,]*)", gpu_get_name(gpu));
    for (char *character = name; *character; character++) {
        unsigned char byte = (unsigned char)*character;
        *character = (char)(isalnum(byte) ? tolower(byte) : '-');
    }
    return format_string("%s/%s.list", directory, name);
}

static void append_text(const char *path, const char *text)
{
    FILE *file = fopen(path, "a");
    if (!file || fputs(text, file) == EOF || fclose(file))
        err(EXIT_FAILURE, "%s", path);
}

const char *check_not_run_list(const struct toolchain *tools, const struct gpu *gpu,
                               const struct variant *variant, const char *missing_feature)
{
    const char *path = get_list_path(tools->not_run_directory, gpu);
    const char *list = read_file(path, nullptr);
    if (!list && !tools->record_not_run)
        return format_string("%s does not exist; run again with --record-not-run to create it",
                             path);
    if (!list)
        append_text(path, "# Variants that this device cannot run, and the feature it lacks.\n");

    const char *name = format_string("%s%s", basename(variant->path), variant->flags);
    bool listed = list && capture_group(format_string("^\\Q%s\\E: \\S", name), list);
    if (!missing_feature) {
        // Extra flags can optimize away the code that needs the feature.
        bool stale = listed && !tools->extra_flags;
        return stale ? format_string("can run, but is in %s", path) : nullptr;
    }
    if (!listed && !tools->record_not_run)
        return format_string(
            "the device lacks %s, but the variant is not in %s; --record-not-run adds it",
            missing_feature, path);
    if (!listed)
        append_text(path, format_string("%s: %s\n", name, missing_feature));
    return nullptr;
}
