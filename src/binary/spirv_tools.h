// Runs SPIRV-Tools on a module of a compilation.
#ifndef GLSPV_BINARY_SPIRV_TOOLS_H
#define GLSPV_BINARY_SPIRV_TOOLS_H

#include "binary/tool_job.h"
#include "support/context.h"

struct glspv_tool_run {
    struct glspv_context *ctx;
    struct glspv_module *module;
    bool scalar_layout; // the source may use GL_EXT_scalar_block_layout

    // The tool's first error message, if it rejects the module. Only the assembler reports a
    // position.
    const char *error_message;
    uint32_t line, column;
};

// Returns GLSPV_OK, GLSPV_ERROR_INVALID or GLSPV_ERROR_MEMORY. Outputs are in the context's arena.
enum glspv_status glspv_run_tool(struct glspv_tool_run *run, enum glspv_tool tool);

#endif
