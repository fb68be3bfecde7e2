// Translates a unit: first its functions, then the sections that depend on which code is live.
#include "optimizer/optimizer.h"
#include "translator/code/code.h"
#include "translator/debug/debug.h"

#include "translator/instrumentation/hooks.h"
#include "translator/interface/interface.h"
#include "translator/memory/memory.h"
#include "translator/operations/operations.h"
#include "translator/translator.h"

static enum glspv_discard choose_discard(const struct glspv_translator *translator)
{
    if (translator->options->discard != GLSPV_DISCARD_DEFAULT)
        return translator->options->discard;
    // Control flow exits the shader (GLSL 4.60, 6.4), so the default never demotes, unlike glslc's.
    return translator->builder->version >= GLSPV_SPIRV(6) &&
                   glspv_device_has_feature(translator, "shaderTerminateInvocation")
               ? GLSPV_DISCARD_TERMINATE
               : GLSPV_DISCARD_KILL;
}

static void emit_memory_model(struct glspv_translator *translator)
{
    struct glspv_builder *builder = translator->builder;
    bool physical = glspv_has_capability(builder, SpvCapabilityPhysicalStorageBufferAddresses);
    uint32_t addressing =
        physical ? SpvAddressingModelPhysicalStorageBuffer64 : SpvAddressingModelLogical;
    uint32_t model = translator->memory_model ? SpvMemoryModelVulkan : SpvMemoryModelGLSL450;
    glspv_add_to_section(builder, GLSPV_SECTION_MEMORY_MODEL, SpvOpMemoryModel,
                         GLSPV_OPS(GLSPV_LITERAL(addressing), GLSPV_LITERAL(model)));
}

// Before SPIR-V 1.4 the interface is the inputs and outputs; from then on, every global.
static void emit_entry_point(struct glspv_translator *translator, uint32_t model, glspv_id entry)
{
    struct glspv_builder *builder = translator->builder;
    struct glspv_operands operands = GLSPV_OPS(GLSPV_LITERAL(model), entry);
    glspv_push_string(builder, &operands, translator->options->entry_point,
                      strlen(translator->options->entry_point));
    for (uint32_t i = 0; i < translator->globals.count; i++) {
        glspv_id variable = translator->globals.items[i];
        uint32_t storage = glspv_get_operand(builder, variable, 0);
        bool is_io = storage == SpvStorageClassInput || storage == SpvStorageClassOutput;
        if (glspv_get_instruction(builder, variable)->is_live &&
            (is_io || builder->version >= GLSPV_SPIRV(4)))
            glspv_push_operand(builder, &operands, variable);
    }
    glspv_add_to_section(builder, GLSPV_SECTION_ENTRY_POINTS, SpvOpEntryPoint, operands);
}

static struct glspv_translator *create_translator(const struct glspv_unit *unit)
{
    struct glspv_context *ctx = unit->ctx;
    struct glspv_translator *translator = GLSPV_NEW(ctx, struct glspv_translator, 1);
    translator->ctx = ctx;
    translator->options = &ctx->options;
    translator->unit = unit;
    translator->evaluate = glspv_translate_expression;
    translator->builder = glspv_create_builder(ctx, ctx->options.spirv_version);
    translator->builder->state.loc = &unit->entry->loc;
    translator->vulkan = ctx->options.target != GLSPV_TARGET_OPENGL;
    translator->memory_model =
        ctx->options.vulkan_memory_model || unit->modes[GLSPV_MODE_VULKAN_MEMORY_MODEL];
    // GL applications rely on the zeros that their drivers provide.
    translator->zeroes_variables = ctx->options.dialect == GLSPV_DIALECT_GL;
    translator->discard = choose_discard(translator);
    translator->variable_infos = GLSPV_NEW(ctx, struct glspv_variable_info, unit->variable_count);
    translator->specializations =
        GLSPV_NEW(ctx, struct glspv_function_specialization *, unit->functions.count);
    return translator;
}

// A debugger follows the code as it is written, so debug info disables the optimizer.
static void finish_code(struct glspv_translator *translator, struct glspv_spirv_function *entry)
{
    const struct glspv_options *options = translator->options;
    if (!options->no_link)
        glspv_keep_alive(translator->builder, glspv_get_spirv_function_id(entry));
    glspv_propagate_precise(translator->builder);
    if ((glspv_is_builtin_optimizer_enabled(options) || options->optimizer_passes) &&
        !options->debug)
        glspv_optimize_module(translator->builder, options->no_link ? nullptr : entry,
                              options->optimize, options->optimizer_passes);
    glspv_finish_functions(translator->builder);
}

struct glspv_module *glspv_translate_unit(const struct glspv_unit *unit)
{
    struct glspv_translator *translator = create_translator(unit);
    struct glspv_module *module = GLSPV_NEW(unit->ctx, struct glspv_module, 1);
    module->stage = unit->stage;
    uint32_t model = glspv_require_execution_model(translator);
    glspv_begin_debug_output(translator);
    glspv_begin_instrumentation(translator);
    glspv_analyze_unit(translator);
    if (translator->memory_model)
        glspv_require_capability(translator->builder, SpvCapabilityVulkanMemoryModel);
    struct glspv_spirv_function *entry = glspv_translate_functions(translator);
    module->check_table = translator->checks ? glspv_finish_instrumentation(translator) : nullptr;
    finish_code(translator, entry);

    glspv_check_processed_textures(translator);
    glspv_infer_access_decorations(translator);
    glspv_resolve_required_features(translator, module);
    emit_memory_model(translator);
    if (translator->options->no_link)
        glspv_require_capability(translator->builder, SpvCapabilityLinkage);
    else
        emit_entry_point(translator, model, glspv_get_spirv_function_id(entry));
    module->words = glspv_write_module(translator->builder, &module->word_count);
    return module;
}
