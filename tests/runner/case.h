// A shader file's test directives, which docs/testing.md describes.
#ifndef GLSPV_TESTS_RUNNER_CASE_H
#define GLSPV_TESTS_RUNNER_CASE_H

enum directive_kind {
    DIRECTIVE_FLAGS,
    DIRECTIVE_VARIANT,
    DIRECTIVE_HAS,
    DIRECTIVE_LACKS,
    DIRECTIVE_COUNT,
    DIRECTIVE_ERROR,
    DIRECTIVE_SPEC,
    DIRECTIVE_EXPECT,
    DIRECTIVE_NEEDS,
    DIRECTIVE_KIND_COUNT,
};

struct directive {
    enum directive_kind kind;
    const char *text; // after the colon
    struct directive *next;
};

// One compilation of a file: the directives that its variants share, and one variant's own.
struct variant {
    const char *path;
    const char *source;
    const char *flags;
    struct directive *directives;
    struct variant *next;
};

// A file without `// variant:` lines has one variant. Exits if the file can't be read.
struct variant *read_test_case(const char *path);

// Returns the first directive of `kind` in the list that starts at `from`, or NULL.
const struct directive *find_directive(const struct directive *from, enum directive_kind kind);

#endif
