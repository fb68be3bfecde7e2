// Replaces components.c in the static program, which cannot load a module. It gets here only if it
// failed to execute its dynamically linked twin.
#include "support/components.h"

glspv_job_runner *glspv_load_components(struct glspv_context *ctx)
{
    glspv_fail_with_status(
        ctx, GLSPV_ERROR_OPTIONS,
        "SPIRV-Tools and glslang require the program 'glspv-dynamic', which cannot be "
        "executed; it is installed in lib/glspv/, beside the bin/ directory of glspv");
}
