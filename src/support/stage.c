// The names of the shader stages.
#include "support/context.h"

static const struct {
    const char *extension, *word, *name;
} stages[GLSPV_STAGE_COUNT] = {
    [GLSPV_STAGE_VERTEX] = {"vert", "vertex", "vertex"},
    [GLSPV_STAGE_TESS_CONTROL] = {"tesc", "tesscontrol", "tessellation control"},
    [GLSPV_STAGE_TESS_EVALUATION] = {"tese", "tesseval", "tessellation evaluation"},
    [GLSPV_STAGE_GEOMETRY] = {"geom", "geometry", "geometry"},
    [GLSPV_STAGE_TASK] = {"task", "task", "task"},
    [GLSPV_STAGE_MESH] = {"mesh", "mesh", "mesh"},
    [GLSPV_STAGE_FRAGMENT] = {"frag", "fragment", "fragment"},
    [GLSPV_STAGE_COMPUTE] = {"comp", "compute", "compute"},
    [GLSPV_STAGE_RAY_GENERATION] = {"rgen", "raygen", "ray generation"},
    [GLSPV_STAGE_INTERSECTION] = {"rint", "intersect", "intersection"},
    [GLSPV_STAGE_ANY_HIT] = {"rahit", "anyhit", "any-hit"},
    [GLSPV_STAGE_CLOSEST_HIT] = {"rchit", "closest", "closest-hit"},
    [GLSPV_STAGE_MISS] = {"rmiss", "miss", "miss"},
    [GLSPV_STAGE_CALLABLE] = {"rcall", "callable", "callable"},
};

const char *glspv_stage_extension(enum glspv_stage stage)
{
    return (unsigned)stage < GLSPV_STAGE_COUNT ? stages[stage].extension : nullptr;
}

const char *glspv_stage_name(enum glspv_stage stage)
{
    return (unsigned)stage < GLSPV_STAGE_COUNT ? stages[stage].name : nullptr;
}

enum glspv_stage glspv_stage_from_word(const char *word)
{
    for (int stage = GLSPV_STAGE_VERTEX; word && stage < GLSPV_STAGE_COUNT; stage++)
        if (strcmp(word, stages[stage].extension) == 0 || strcmp(word, stages[stage].word) == 0)
            return (enum glspv_stage)stage;
    return GLSPV_STAGE_AUTO;
}

// If the first `*length` bytes of `path` end with a dot and `extension`, ignoring case, removes
// that suffix from `*length` and returns true.
static bool strip_extension(const char *path, size_t *length, const char *extension)
{
    size_t size = strlen(extension) + 1;
    if (*length < size || path[*length - size] != '.')
        return false;
    for (size_t i = 1; i < size; i++)
        if ((path[*length - size + i] | 0x20) != extension[i - 1]) // locale-independent
            return false;
    *length -= size;
    return true;
}

enum glspv_stage glspv_stage_from_path(const char *path)
{
    size_t length = path ? strlen(path) : 0;
    strip_extension(path, &length, "glsl");
    for (int stage = GLSPV_STAGE_VERTEX; stage < GLSPV_STAGE_COUNT; stage++)
        if (strip_extension(path, &length, stages[stage].extension))
            return (enum glspv_stage)stage;
    return GLSPV_STAGE_AUTO;
}
