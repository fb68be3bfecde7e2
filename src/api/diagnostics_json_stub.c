// Stub that replaces diagnostics_json.c in a build without Jansson.
#include <glspv/glspv.h>

char *glspv_format_diagnostics_json(const struct glspv_result *result)
{
    (void)result;
    return nullptr;
}
