// Random combinations of options, each with the equivalent flags of the command line.
#ifndef GLSPV_TESTS_MUTANTS_RANDOM_OPTIONS_H
#define GLSPV_TESTS_MUTANTS_RANDOM_OPTIONS_H

#include "program.h"

// `base` points to the other members, so this can't be copied.
struct random_options {
    struct glspv_options base;
    struct glspv_gl_options gl;
    struct glspv_link_options link;
    struct glspv_check_options checks;
    char flags[1024];
};

// With gl.separable, each shader is to be linked alone, and the results joined.
void choose_options(uint64_t *state, const struct program *program, enum glspv_parser_kind parser,
                    struct random_options *options);

#endif
