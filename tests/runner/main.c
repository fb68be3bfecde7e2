// Tests shader files by the directives in their comments. See docs/testing.md.
//
// A worker process iterates over the files. If a module crashes or hangs the driver, the parent
// records a failure for that variant and starts another worker at the next variant.
#include "check.h"
#include "not_run.h"
#include "util.h"

#include <err.h>
#include <ftw.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_FILES = 4096, SECONDS_PER_VARIANT = 120 };

// Shared between the parent and its workers.
struct progress {
    size_t file, variant;
    char name[512];                 // of the variant
    const char *known_failure_list; // the known-failure list that contains the variant, or NULL
    char device[256];
    unsigned passed, failed, listed, not_run, executed;
};

static char *files[MAX_FILES];
static size_t file_count;

static int add_file(const char *path, const struct stat *status, int type, struct FTW *position)
{
    (void)status;
    if (type != FTW_F || capture_group("\\.(glsl|list|md)$", path + position->base))
        return 0;
    if (file_count == MAX_FILES)
        errx(EXIT_FAILURE, "more than %d files", MAX_FILES);
    files[file_count++] = strdup(path);
    return 0;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

// Returns whether `variant` is a known failure of this lavapipe release.
static bool is_known_driver_failure(const struct gpu *gpu, const struct variant *variant)
{
    const char *list = read_file(RUNNER_DIRECTORY "/driver-known-failures.list", nullptr);
    if (!list)
        err(EXIT_FAILURE, "driver-known-failures.list");
    return capture_group(format_string("^%u +\\Q%s%s\\E: \\S", gpu_get_mesa_version(gpu),
                                       basename(variant->path), variant->flags),
                         list);
}

// Returns whether `variant` is a known failure of glslang `release`, or of every release.
static bool is_known_glslang_failure(const char *release, const struct variant *variant)
{
    const char *list = read_file(RUNNER_DIRECTORY "/glslang-known-failures.list", nullptr);
    if (!list)
        err(EXIT_FAILURE, "glslang-known-failures.list");
    return capture_group(format_string("^(%s|any) +\\Q%s%s\\E: \\S", release,
                                       basename(variant->path), variant->flags),
                         list);
}

// Expected errors are not checked with extra flags, which may change them.
static bool is_variant_applicable(const struct toolchain *tools, const struct variant *variant)
{
    return !tools->extra_flags || !find_directive(variant->directives, DIRECTIVE_ERROR);
}

static void record_result(struct progress *progress, const char *failure)
{
    if (progress->known_failure_list && failure) {
        printf("listed %s: %s\n", progress->name, failure);
        progress->listed++;
    } else if (progress->known_failure_list || failure) {
        printf("FAIL %s: %s\n", progress->name,
               failure ? failure
                       : format_string("passes, but is in %s", progress->known_failure_list));
        progress->failed++;
    } else {
        progress->passed++;
    }
    progress->known_failure_list = nullptr;
}

// Counts the variant as not run, unless `failure` says that this was not expected.
static void record_not_run(struct progress *progress, const char *component,
                           const char *missing_feature, const char *failure)
{
    progress->known_failure_list = nullptr;
    if (failure) {
        record_result(progress, failure);
        return;
    }
    printf("not run %s: %s lacks %s\n", progress->name, component, missing_feature);
    progress->not_run++;
}

static void test_variant(struct progress *progress, const struct toolchain *tools,
                         const struct variant *variant, struct gpu **gpu)
{
    snprintf(progress->name, sizeof progress->name, "%s%s", variant->path, variant->flags);
    alarm(SECONDS_PER_VARIANT);
    const char *log = "", *failure = check_compilation(tools, variant, &log);
    const char *extension = tools->glslang && failure ? find_unsupported_extension(log) : nullptr;
    if (tools->glslang && is_known_glslang_failure(tools->glslang, variant)) {
        progress->known_failure_list = "glslang-known-failures.list";
    } else if (extension) {
        record_not_run(progress, "glslang", extension,
                       check_unsupported_extension(tools->glslang, extension));
        return;
    }
    if (!failure && find_directive(variant->directives, DIRECTIVE_EXPECT) &&
        !find_directive(variant->directives, DIRECTIVE_ERROR)) {
        *gpu = *gpu ? *gpu : gpu_open_device();
        snprintf(progress->device, sizeof progress->device, "%s", gpu_get_name(*gpu));
        const char *missing_feature = prepare_device(*gpu, variant, log);
        failure = check_not_run_list(tools, *gpu, variant, missing_feature);
        if (missing_feature || failure) {
            record_not_run(progress, "the device", missing_feature, failure);
            return;
        }
        if (is_known_driver_failure(*gpu, variant))
            progress->known_failure_list = "driver-known-failures.list";
        progress->executed++;
        failure = check_execution(*gpu, tools, variant);
    }
    record_result(progress, failure);
}

static _Noreturn void run_worker(struct progress *progress, const struct toolchain *tools)
{
    struct gpu *gpu = nullptr;
    for (; progress->file < file_count; progress->file++, progress->variant = 0) {
        const struct variant *variant = read_test_case(files[progress->file]);
        for (size_t index = 0; variant; variant = variant->next, index++) {
            if (index < progress->variant || !is_variant_applicable(tools, variant))
                continue;
            progress->variant = index + 1;
            test_variant(progress, tools, variant, &gpu);
        }
        release_allocations();
    }
    if (gpu)
        gpu_close_device(gpu);
    exit(EXIT_SUCCESS);
}

static void supervise_workers(struct progress *progress, const struct toolchain *tools)
{
    for (;;) {
        pid_t worker = fork();
        if (worker == 0)
            run_worker(progress, tools);
        int status;
        if (worker < 0 || waitpid(worker, &status, 0) < 0)
            err(EXIT_FAILURE, "running a worker");
        if (status == 0)
            return;
        if (progress->variant == 0)
            errx(EXIT_FAILURE, "the worker failed outside any variant");
        record_result(progress,
                      WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "the worker exited");
    }
}

static void parse_arguments(int argc, char **argv, struct toolchain *tools)
{
    static const struct option options[] = {{"compiler", required_argument, nullptr, 'c'},
                                            {"flags", required_argument, nullptr, 'f'},
                                            {"glslang", required_argument, nullptr, 'g'},
                                            {"not-run-lists", required_argument, nullptr, 'n'},
                                            {"record-not-run", no_argument, nullptr, 'r'},
                                            {nullptr, 0, nullptr, 0}};
    for (int option; (option = getopt_long(argc, argv, "", options, nullptr)) != -1;) {
        if (option == '?')
            errx(2,
                 "usage: %s [--compiler=PROGRAM] [--flags=FLAGS] [--glslang=RELEASE] "
                 "[--not-run-lists=DIRECTORY] [--record-not-run] FILE_OR_DIRECTORY...",
                 argv[0]);
        if (option == 'r')
            tools->record_not_run = true;
        else
            *(option == 'c'   ? &tools->compiler
              : option == 'n' ? &tools->not_run_directory
              : option == 'f' ? &tools->extra_flags
                              : &tools->glslang) = optarg;
    }
    for (int i = optind; i < argc; i++)
        if (nftw(argv[i], add_file, 8, 0))
            err(2, "%s", argv[i]);
    if (file_count == 0)
        errx(2, "no shader files given");
    qsort(files, file_count, sizeof *files, compare_paths);
}

int main(int argc, char **argv)
{
    char directory[] = P_tmpdir "/glspv-test-XXXXXX", output[sizeof directory + 16];
    struct toolchain tools = {.compiler = "build/glspv",
                              .output = output,
                              .not_run_directory = RUNNER_DIRECTORY "/not-run"};
    parse_arguments(argc, argv, &tools);
    const char *path = getenv("PATH");
    if (*SPIRV_TOOLS_ROOT && path)
        setenv("PATH", format_string("%s/bin:%s", SPIRV_TOOLS_ROOT, path), 1);

    struct progress *progress =
        mmap(nullptr, sizeof *progress, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (progress == MAP_FAILED || !mkdtemp(directory))
        err(EXIT_FAILURE, "setting up");
    snprintf(output, sizeof output, "%s/module.spv", directory);
    setlinebuf(stdout);
    supervise_workers(progress, &tools);
    unlink(output);
    rmdir(directory);

    printf("%u passed, %u failed, %u known failures, %u not run (%u runs on %s)\n",
           progress->passed, progress->failed, progress->listed, progress->not_run,
           progress->executed, *progress->device ? progress->device : "no device");
    return progress->failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
