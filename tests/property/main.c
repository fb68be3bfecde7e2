// Checks that random programs compile to valid modules that compute the evaluator's results,
// without optimization, with -O and with -Os. See docs/testing.md.
#include "check.h"

#include <err.h>
#include <getopt.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

[[noreturn]] static void exit_with_usage(void)
{
    fputs(
        "usage: glspv-test-property [--print | --reduce] [--validate-only] [--glslang] [--jobs N]\n"
        "           [--compiler COMMAND] [--size 1..4] [--disable FEATURE]... SEED [COUNT]\n"
        "features:",
        stderr);
    for (unsigned i = 0; i < FEATURE_COUNT; i++)
        fprintf(stderr, " %s", feature_names[i]);
    fputc('\n', stderr);
    exit(2);
}

static unsigned parse_number(const char *name, const char *text, unsigned min, unsigned max)
{
    char *end;
    unsigned long value = strtoul(text, &end, 10);
    if (end == text || *end || value < min || value > max)
        errx(2, "%s must be a number from %u to %u, not '%s'", name, min, max, text);
    return (unsigned)value;
}

static uint32_t parse_feature(const char *name)
{
    for (unsigned i = 0; i < FEATURE_COUNT; i++)
        if (strcmp(feature_names[i], name) == 0)
            return 1u << i;
    warnx("unknown feature '%s'", name);
    exit_with_usage();
}

int main(int argc, char **argv)
{
    int prints = 0, reduces = 0, validates_only = 0, uses_glslang = 0;
    const struct option flags[] = {{"print", no_argument, &prints, 1},
                                   {"reduce", no_argument, &reduces, 1},
                                   {"validate-only", no_argument, &validates_only, 1},
                                   {"glslang", no_argument, &uses_glslang, 1},
                                   {"compiler", required_argument, nullptr, 'c'},
                                   {"jobs", required_argument, nullptr, 'j'},
                                   {"size", required_argument, nullptr, 's'},
                                   {"disable", required_argument, nullptr, 'd'},
                                   {}};
    struct generator_options generator = {.size = 1};
    const char *compiler = nullptr;
    unsigned job_count = 1;

    for (int flag = 0; flag != -1;) {
        flag = getopt_long(argc, argv, "", flags, nullptr);
        if (flag == 'c')
            compiler = optarg;
        else if (flag == 'j')
            job_count = parse_number("--jobs", optarg, 1, 1024);
        else if (flag == 's')
            generator.size = parse_number("--size", optarg, 1, 4);
        else if (flag == 'd')
            generator.disabled_features |= parse_feature(optarg);
        else if (flag == '?')
            exit_with_usage();
    }
    if (optind == argc || argc - optind > (prints || reduces ? 1 : 2))
        exit_with_usage();
    unsigned seed = parse_number("SEED", argv[optind], 0, INT_MAX);
    unsigned seed_count =
        optind + 1 < argc ? parse_number("COUNT", argv[optind + 1], 1, INT_MAX) : 1;
    // The supported glslang releases lack GL_EXT_shader_64bit_indexing.
    if (uses_glslang)
        generator.disabled_features |= 1u << FEATURE_WIDE_INDICES;
    if (prints) {
        struct program *program = generate_program(seed, &generator);
        print_program(program, false, stdout);
        free_program(program);
        return EXIT_SUCCESS;
    }

    setlinebuf(stdout);
    struct check_options options = {.generator = generator,
                                    .compiler = compiler,
                                    .uses_glslang = uses_glslang,
                                    .validates_only = validates_only};
    unsigned long failure_count =
        reduces ? reduce_seed(seed, &options) : check_seeds(seed, seed_count, job_count, &options);
    return failure_count ? EXIT_FAILURE : EXIT_SUCCESS;
}
