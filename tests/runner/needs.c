// Enables the device features that a variant requires, or finds the first unsupported requirement.
#include "check.h"
#include "util.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NAMES = 128 };

struct names {
    const char *items[MAX_NAMES];
    size_t count;
};

static void add_name(struct names *names, const char *name)
{
    if (names->count == MAX_NAMES)
        errx(EXIT_FAILURE, "more than %d features", MAX_NAMES);
    names->items[names->count++] = name;
}

// Returns false if `requirement` is a property that the device lacks. A feature name is appended to
// `names`.
static bool add_requirement(const struct gpu *gpu, struct names *names, const char *requirement)
{
    const char *size = capture_group("^subgroups of (\\d+)$", requirement);
    if (size)
        return strtoul(size, nullptr, 10) == gpu_get_subgroup_size(gpu);
    const char *shape = capture_group(
        "^matrices (\\d+x\\d+x\\d+(?: (?:[fiu]\\d+|bf16|e4m3|e5m2)){4}(?: saturating)?)$",
        requirement);
    if (shape)
        return gpu_supports_matrix_multiply(gpu, shape);
    if (!capture_group("^\\w+$", requirement))
        errx(EXIT_FAILURE, "invalid directive: needs: %s", requirement);
    add_name(names, requirement);
    return true;
}

const char *prepare_device(struct gpu *gpu, const struct variant *variant, const char *log)
{
    struct names names = {};
    for (char *lines = format_string("%s", log); lines;) {
        const char *name =
            capture_group("^\\w+ (?:feature|extension) (\\w+)$", strsep(&lines, "\n"));
        if (name)
            add_name(&names, name);
    }
    for (const struct directive *directive = variant->directives; directive;
         directive = directive->next)
        if (directive->kind == DIRECTIVE_NEEDS && !add_requirement(gpu, &names, directive->text))
            return directive->text;
    return gpu_enable_features(gpu, names.items, names.count);
}
