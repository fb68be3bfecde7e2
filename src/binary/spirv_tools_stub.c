// Stub that replaces spirv_tools.c in a build without SPIRV-Tools.
#include "binary/spirv_tools.h"

enum glspv_status glspv_run_tool(struct glspv_tool_run *run, enum glspv_tool tool)
{
    static const char *const operation_names[] = {
        [GLSPV_TOOL_VALIDATE] = "validation",
        [GLSPV_TOOL_OPTIMIZE] = "this optimization",
        [GLSPV_TOOL_DISASSEMBLE] = "assembly output",
        [GLSPV_TOOL_ASSEMBLE] = "assembly input",
    };
    glspv_fail_with_status(run->ctx, GLSPV_ERROR_OPTIONS,
                           "this build of glspv has no SPIRV-Tools, which %s requires",
                           operation_names[tool]);
}
