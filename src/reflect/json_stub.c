// Stub that replaces json.c in a build without Jansson.
#include <glspv/glspv.h>

char *glspv_reflection_json(const struct glspv_reflection *reflection)
{
    (void)reflection;
    return nullptr;
}
