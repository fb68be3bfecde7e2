// Replaces components.c in a binary that has all of the build's components.
#include "support/components.h"

glspv_job_runner *glspv_load_components([[maybe_unused]] struct glspv_context *ctx)
{
    return nullptr;
}
