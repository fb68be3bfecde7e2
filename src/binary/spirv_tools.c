// Converts a module and the options to a SPIRV-Tools job, and the job's reply to a result.
#include "binary/spirv_tools.h"

#include <stdlib.h>

struct response {
    struct glspv_tool_run *run;
    enum glspv_tool tool;
    struct glspv_tool_reply reply;
    void *output;
    enum glspv_status status;
};

static const char *format_error_message(struct glspv_context *ctx, const struct response *response)
{
    const struct glspv_tool_reply *reply = &response->reply;
    const char *text = glspv_copy_bytes(ctx, response->output, reply->output_size);
    if (reply->outcome == GLSPV_TOOL_REJECTED)
        return text;
    return glspv_format_string(
        ctx,
        "it is too new for SPIRV-Tools %.*s (%s); compile without its optimizer, "
        "validation and assembly, or build glspv with a newer SPIRV-Tools",
        (int)sizeof reply->release, reply->release, text);
}

static void store_response(void *argument)
{
    struct response *response = argument;
    struct glspv_tool_run *run = response->run;
    size_t size = response->reply.output_size;
    if (response->reply.outcome != GLSPV_TOOL_DONE) {
        run->error_message = format_error_message(run->ctx, response);
        run->line = response->reply.line;
        run->column = response->reply.column;
    } else if (response->tool == GLSPV_TOOL_DISASSEMBLE) {
        run->module->text = glspv_copy_bytes(run->ctx, response->output, size);
        run->module->text_length = size;
    } else if (response->tool != GLSPV_TOOL_VALIDATE) {
        run->module->words = glspv_copy_bytes(run->ctx, response->output, size);
        run->module->word_count = size / sizeof(uint32_t);
    }
    response->status = response->reply.outcome == GLSPV_TOOL_DONE ? GLSPV_OK : GLSPV_ERROR_INVALID;
}

enum glspv_status glspv_run_tool(struct glspv_tool_run *run, enum glspv_tool tool)
{
    const struct glspv_options *options = &run->ctx->options;
    const struct glspv_module *module = run->module;
    bool from_text = tool == GLSPV_TOOL_ASSEMBLE;
    struct glspv_tool_request request = {
        .input_size = from_text ? module->text_length : module->word_count * sizeof(uint32_t),
        .tool = tool,
        .target = options->target,
        .spirv_version = options->spirv_version,
        .max_id_bound = options->max_id_bound,
        .for_size = options->optimize == GLSPV_OPTIMIZE_SIZE,
        .preserve_bindings = options->preserve_bindings,
        .scalar_layout = run->scalar_layout,
        .relaxed_layout = options->hlsl_offsets,
        .linkage = options->no_link,
    };
    const void *input = from_text ? (const void *)module->text : module->words;
    struct response response = {.run = run, .tool = tool, .status = GLSPV_ERROR_MEMORY};
    response.output = glspv_execute_tool_job(&request, input, &response.reply);
    if (response.reply.outcome != GLSPV_TOOL_NO_MEMORY)
        // glspv_try_call() ensures that the output is freed if arena allocation fails
        glspv_try_call(run->ctx, store_response, &response);
    free(response.output);
    return response.status;
}
