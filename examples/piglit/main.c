// glspv-piglit: runs piglit's .shader_test files through glspv on lavapipe. See README.md.
#include "context.h"
#include "workers.h"

#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { EXIT_USAGE = 2, DEFAULT_TIMEOUT = 300, MAX_NUMBER = 1000000 };

static const char usage[] =
    "Usage: glspv-piglit [OPTION]... DIR LIST\n"
    "Runs the .shader_test files that LIST names, one a line and relative to DIR, on lavapipe.\n"
    "A LIST of - is standard input.\n"
    "\n"
    "  -j, --jobs N            run N tests at once (default: one for each processor)\n"
    "      --every N           take only the first of every N tests\n"
    "      --timeout N         fail a test after N seconds (default: 300)\n"
    "      --robust[=MODE]     compile robust shaders; MODE is clamp (the default) or zero\n"
    "      --on NAME           start each test with this switch of the [glspv] section on\n"
    "      --validation-layer  fail a test in which Vulkan's validation layer finds an error\n"
    "  -h, --help              print this text\n";

static struct {
    const char *directory;
    unsigned every;
    bool validation_layer;
    struct run_options options;
} arguments = {.every = 1};

static void open_worker_device(const void *unused)
{
    (void)unused;
    open_device(arguments.validation_layer);
}

static const char *start_worker(void)
{
    return run_in_scope(open_worker_device, nullptr);
}

static void run_named_test(const void *name)
{
    run_test(format_text("%s/%s", arguments.directory, (const char *)name), &arguments.options);
}

static const char *run_in_worker(const char *name)
{
    return run_in_scope(run_named_test, name);
}

static _Noreturn void exit_with_usage_error(const char *subject, const char *message)
{
    fprintf(stderr, "glspv-piglit: %s: %s\n", subject, message);
    exit(EXIT_USAGE);
}

static unsigned parse_number(const char *text)
{
    char *end;
    unsigned long number = strtoul(text, &end, 10);
    if (*end || number == 0 || number > MAX_NUMBER)
        exit_with_usage_error(text, "not a number from 1 to 1000000");
    return (unsigned)number;
}

static enum glspv_robust parse_robustness(const char *mode)
{
    if (!mode || strcmp(mode, "clamp") == 0)
        return GLSPV_ROBUST_CLAMP;
    if (strcmp(mode, "zero") != 0)
        exit_with_usage_error(mode, "neither clamp nor zero");
    return GLSPV_ROBUST_ZERO;
}

static void parse_options(int argc, char **argv, struct work *work)
{
    static const struct option options[] = {
        {"jobs", required_argument, nullptr, 'j'},
        {"every", required_argument, nullptr, 'e'},
        {"timeout", required_argument, nullptr, 't'},
        {"validation-layer", no_argument, nullptr, 'v'},
        {"robust", optional_argument, nullptr, 'r'},
        {"on", required_argument, nullptr, 'o'},
        {"help", no_argument, nullptr, 'h'},
        {0},
    };
    for (int option; (option = getopt_long(argc, argv, "j:h", options, nullptr)) != -1;) {
        switch (option) {
        case 'j':
            work->jobs = parse_number(optarg);
            break;
        case 'e':
            arguments.every = parse_number(optarg);
            break;
        case 't':
            work->timeout = parse_number(optarg);
            break;
        case 'r':
            arguments.options.robust = parse_robustness(optarg);
            break;
        case 'o':
            if (arguments.options.switch_count == MAX_SWITCHES)
                exit_with_usage_error(optarg, "too many switches");
            arguments.options.switches[arguments.options.switch_count++] = optarg;
            break;
        case 'v':
            arguments.validation_layer = true;
            break;
        case 'h':
            fputs(usage, stdout);
            exit(EXIT_SUCCESS);
        default:
            exit(EXIT_USAGE);
        }
    }
    if (argc - optind != 2) {
        fputs(usage, stderr);
        exit(EXIT_USAGE);
    }
}

// The names stay valid until the program exits.
static void read_list(const char *path, struct work *work)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "r");
    if (!file)
        exit_with_usage_error(path, strerror(errno));
    static char *text;
    if (getdelim(&text, &(size_t){}, '\0', file) < 0)
        exit_with_usage_error(path, ferror(file) ? strerror(errno) : "the list contains no test");
    fclose(file);

    work->names = calloc(strlen(text) / 2 + 1, sizeof *work->names);
    if (!work->names)
        exit_with_usage_error(path, strerror(errno));
    size_t index = 0;
    for (char *name = strtok(text, "\r\n"); name; name = strtok(nullptr, "\r\n")) {
        if (index++ % arguments.every == 0)
            work->names[work->count++] = name;
    }
    if (work->count == 0)
        exit_with_usage_error(path, "the list contains no test");
}

int main(int argc, char **argv)
{
    static struct work work = {
        .timeout = DEFAULT_TIMEOUT,
        .start = start_worker,
        .run = run_in_worker,
        .stop = close_device,
    };
    work.jobs = (unsigned)sysconf(_SC_NPROCESSORS_ONLN);
    parse_options(argc, argv, &work);
    arguments.directory = argv[optind];
    read_list(argv[optind + 1], &work);

    // The workers keep the processors busy, so lavapipe needs no threads of its own to rasterize.
    setenv("LP_NUM_THREADS", "0", false);
    return run_work(&work) ? EXIT_SUCCESS : EXIT_FAILURE;
}
