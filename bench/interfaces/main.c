// Prints the best warm time in seconds for each entry of LIST, or -1 if it does not compile:
//
//     glspv-bench-interfaces BACKEND MODE SECONDS LIST [LIBRARY...]
//
// LIST has an entry on each line: paths and glslc's flags, separated by tabs. Passes over the list
// repeat for SECONDS; with 0 there is one, for counting the instructions of measure_pass().
#define _GNU_SOURCE
#include "interfaces.h"

#include "../bench.h"

#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ENTRY_COUNT = 8192, MAX_INCLUDE_COUNT = 4096, MIN_PASS_COUNT = 3 };

static const char *mode;
static struct bench_entry entries[MAX_ENTRY_COUNT];
static double best_seconds[MAX_ENTRY_COUNT];
static size_t entry_count;

bool bench_has_mode(const char *name)
{
    return strcmp(mode, name) == 0;
}

void *bench_find_symbol(const char *name)
{
    void *symbol = dlsym(RTLD_DEFAULT, name);
    if (!symbol)
        bench_exit_with_error(name, "symbol not found in the libraries");
    return symbol;
}

static struct glspv_source load_source(char *path)
{
    struct bench_file *file = bench_read_files(&path, 1);
    struct glspv_source source = {path, file->bytes, file->size, glspv_stage_from_path(path)};
    free(file);
    return source;
}

const struct glspv_source *bench_load_include(const char *includer, const char *name)
{
    static struct glspv_source files[MAX_INCLUDE_COUNT];
    static size_t file_count;
    const char *separator = strrchr(includer, '/');
    size_t prefix_length = separator ? (size_t)(separator + 1 - includer) : 0;
    for (size_t i = 0; i < file_count; i++)
        if (strncmp(files[i].name, includer, prefix_length) == 0 &&
            strcmp(files[i].name + prefix_length, name) == 0)
            return &files[i];
    char *path;
    if (file_count == MAX_INCLUDE_COUNT ||
        asprintf(&path, "%.*s%s", (int)prefix_length, includer, name) < 0)
        bench_exit_with_error(name, "too many included files");
    files[file_count] = load_source(path);
    return &files[file_count++];
}

static void add_source(struct bench_entry *entry, char *path)
{
    struct glspv_source source = load_source(path);
    if (bench_has_mode("failure")) {
        char *text;
        int length = asprintf(&text, "%s\nvoid last_function() { undeclared; }\n", source.text);
        if (length < 0)
            bench_exit_with_error(path, "out of memory");
        source.text = text;
        source.length = (size_t)length;
    }
    entry->sources[entry->source_count++] = source;
}

static void parse_argument(struct bench_entry *entry, char *argument)
{
    static const char target_flag[] = "--target-env=vulkan1.";
    if (*argument != '-' && entry->source_count < MAX_SOURCE_COUNT) {
        add_source(entry, argument);
    } else if (strncmp(argument, "-D", 2) == 0 && entry->macro_count < MAX_MACRO_COUNT) {
        char *value = argument + 2, *name = strsep(&value, "=");
        entry->macros[entry->macro_count++] = (struct glspv_macro){name, value ? value : ""};
    } else if (strncmp(argument, target_flag, strlen(target_flag)) == 0) {
        entry->vulkan_minor = (uint32_t)(argument[strlen(target_flag)] - '0');
    } else if (strcmp(argument, "-fauto-bind-uniforms") == 0 ||
               strcmp(argument, "-fauto-map-locations") == 0) {
        entry->assigns_numbers = true;
    } else {
        bench_exit_with_error(argument, "unsupported flag, or too many macros or sources");
    }
}

static void read_entries(char *path)
{
    char *text = (char *)load_source(path).text;
    for (char *line; (line = strsep(&text, "\n")) && *line; entry_count++) {
        if (entry_count == MAX_ENTRY_COUNT)
            bench_exit_with_error(path, "too many entries");
        for (char *argument; (argument = strsep(&line, "\t"));)
            parse_argument(&entries[entry_count], argument);
    }
}

// Has external linkage, so that it keeps its name for callgrind.
[[gnu::noinline]] void measure_pass(const struct bench_backend *backend);

void measure_pass(const struct bench_backend *backend)
{
    if (backend->begin_pass)
        backend->begin_pass();
    for (size_t i = 0; i < entry_count; i++) {
        if (best_seconds[i] < 0)
            continue;
        double start = bench_get_seconds();
        backend->run(&entries[i]);
        best_seconds[i] = fmin(best_seconds[i], bench_get_seconds() - start);
    }
}

static const struct bench_backend *find_backend(const char *name)
{
    const struct bench_backend *const backends[] = {&bench_native, &bench_shaderc, &bench_glslang,
                                                    &bench_mesa, nullptr};
    char pattern[64];
    snprintf(pattern, sizeof pattern, " %s ", mode);
    for (size_t i = 0; backends[i]; i++)
        if (strcmp(backends[i]->name, name) == 0 && strstr(backends[i]->modes, pattern))
            return backends[i];
    bench_exit_with_error(name, "unknown backend, or the backend does not support the mode");
}

int main(int argc, char **argv)
{
    if (argc < 5)
        bench_exit_with_error(argv[0], "expected BACKEND MODE SECONDS LIST [LIBRARY...]");
    mode = argv[2];
    const struct bench_backend *backend = find_backend(argv[1]);
    double duration = strtod(argv[3], nullptr);
    read_entries(argv[4]);
    for (int i = 5; i < argc; i++)
        if (!dlopen(argv[i], RTLD_LAZY | RTLD_GLOBAL))
            bench_exit_with_error(argv[i], dlerror());

    backend->initialize();
    for (size_t i = 0; i < entry_count; i++) {
        if (backend->prepare)
            backend->prepare(&entries[i]);
        best_seconds[i] = backend->run(&entries[i]) != bench_has_mode("failure") ? INFINITY : -1;
    }
    double deadline = bench_get_seconds() + duration;
    int pass_count = 0;
    do
        measure_pass(backend);
    while (duration > 0 && (++pass_count < MIN_PASS_COUNT || bench_get_seconds() < deadline));
    for (size_t i = 0; i < entry_count; i++)
        printf("%.9f\n", best_seconds[i]);
    return 0;
}
