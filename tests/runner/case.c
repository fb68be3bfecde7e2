#include "case.h"

#include "util.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

static const char *const prefixes[DIRECTIVE_KIND_COUNT] = {
    [DIRECTIVE_FLAGS] = "// flags:", [DIRECTIVE_VARIANT] = "// variant:",
    [DIRECTIVE_HAS] = "// has:",     [DIRECTIVE_LACKS] = "// lacks:",
    [DIRECTIVE_COUNT] = "// count:", [DIRECTIVE_ERROR] = "// error:",
    [DIRECTIVE_SPEC] = "// spec:",   [DIRECTIVE_EXPECT] = "// expect:",
    [DIRECTIVE_NEEDS] = "// needs:",
};

static struct directive *parse_directive(const char *line)
{
    for (enum directive_kind kind = 0; kind < DIRECTIVE_KIND_COUNT; kind++) {
        size_t length = strlen(prefixes[kind]);
        if (strncmp(line, prefixes[kind], length) != 0)
            continue;
        struct directive *directive = allocate_zeroed(sizeof *directive);
        directive->kind = kind;
        directive->text = line + length + (line[length] == ' ');
        return directive;
    }
    return nullptr;
}

// Directives are prepended, so that each variant's list ends in the list that all of them share.
struct variant *read_test_case(const char *path)
{
    const char *source = read_file(path, nullptr);
    if (!source)
        err(EXIT_FAILURE, "%s", path);
    struct variant *shared = allocate_zeroed(sizeof *shared);
    *shared = (struct variant){.path = path, .source = source, .flags = ""};

    struct variant *current = shared;
    char *lines = format_string("%s", source);
    while (lines) {
        struct directive *directive = parse_directive(strsep(&lines, "\n"));
        if (!directive)
            continue;
        if (directive->kind == DIRECTIVE_VARIANT) {
            struct variant *variant = allocate_zeroed(sizeof *variant);
            *variant = *shared;
            variant->next = nullptr;
            current->next = variant;
            current = variant;
        }
        if (directive->kind == DIRECTIVE_VARIANT || directive->kind == DIRECTIVE_FLAGS)
            current->flags = format_string("%s %s", current->flags, directive->text);
        directive->next = current->directives;
        current->directives = directive;
    }
    return shared->next ? shared->next : shared;
}

const struct directive *find_directive(const struct directive *from, enum directive_kind kind)
{
    while (from && from->kind != kind)
        from = from->next;
    return from;
}
