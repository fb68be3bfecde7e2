// One SPIRV-Tools job as pointer-free data: the boundary between C and C++.
#ifndef GLSPV_BINARY_TOOL_JOB_H
#define GLSPV_BINARY_TOOL_JOB_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum glspv_tool {
    GLSPV_TOOL_VALIDATE,
    GLSPV_TOOL_OPTIMIZE,    // replaces the module's words
    GLSPV_TOOL_DISASSEMBLE, // from its words to its text
    GLSPV_TOOL_ASSEMBLE,    // from its text to its words
};

enum glspv_tool_outcome {
    GLSPV_TOOL_DONE,
    GLSPV_TOOL_REJECTED,   // the output is the tool's first error message
    GLSPV_TOOL_UNPARSABLE, // likewise, for a module with an opcode or enumerant unknown to the tool
    GLSPV_TOOL_NO_MEMORY,
};

struct glspv_tool_request {
    uint64_t input_size; // in bytes
    uint32_t tool;
    uint32_t target, spirv_version, max_id_bound; // as in glspv_options
    bool for_size, preserve_bindings, scalar_layout, relaxed_layout;
    bool linkage; // no API accepts such a module, so only SPIR-V's universal rules apply
};

struct glspv_tool_reply {
    uint64_t output_size;
    uint32_t outcome;
    uint32_t line, column; // the position of the assembler's error
    char release[20];      // of SPIRV-Tools
};

// Returns the output, which the caller frees, or nullptr if memory runs out.
void *glspv_execute_tool_job(const struct glspv_tool_request *request, const void *input,
                             struct glspv_tool_reply *reply);

#ifdef __cplusplus
}
#endif

#endif
