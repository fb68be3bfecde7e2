// Runs glslang's TShader and TProgram on the preprocessed sources.
//
// glspv's C code fails with longjmp, and glslang throws when memory runs out. So each glspv call
// made while glslang objects are alive has its own glspv_try_call(), and no exception leaves this
// file.
#include "frontend/glslang/adapter.h"
#include "frontend/glslang/copy.h"

#include <glslang/Public/ShaderLang.h>

#include <algorithm>
#include <list>

using namespace glslang;

namespace
{

EShLanguage get_glslang_stage(glspv_stage stage)
{
    static const EShLanguage stages[GLSPV_STAGE_COUNT] = {
        EShLangCount,     EShLangVertex, EShLangTessControl, EShLangTessEvaluation, EShLangGeometry,
        EShLangTask,      EShLangMesh,   EShLangFragment,    EShLangCompute,        EShLangRayGen,
        EShLangIntersect, EShLangAnyHit, EShLangClosestHit,  EShLangMiss,           EShLangCallable,
    };
    return stages[stage];
}

TBuiltInResource get_glslang_resources(const glspv_resources &resources)
{
    int values[GLSPV_GLSLANG_RESOURCES];
    static_assert(offsetof(TBuiltInResource, limits) == sizeof values);
    for (size_t i = 0; i < GLSPV_COUNT(values); i++)
        values[i] = glspv_get_resource_value(&resources, i);
    TBuiltInResource result;
    memcpy(&result, values, sizeof values);
    result.limits = {true, true, true, true, true, true, true, true, true};
    return result;
}

EShMessages get_glslang_messages(const glspv_options &options)
{
    return static_cast<EShMessages>(EShMsgEnhanced |
                                    (options.hlsl_offsets ? EShMsgHlslOffsets : EShMsgDefault));
}

void set_target(TShader &shader, glspv_rule_set rules, const glspv_options &options)
{
    if (rules == GLSPV_RULES_GL)
        return;
    unsigned minor = std::min(options.target, GLSPV_TARGET_VULKAN_1_3);
    auto vulkan = static_cast<EShTargetClientVersion>(EShTargetVulkan_1_0 | minor << 12);
    EShClient client = rules == GLSPV_RULES_GL_SPIRV ? EShClientOpenGL : EShClientVulkan;
    shader.setEnvInput(EShSourceGlsl, shader.getStage(), client, 100);
    shader.setEnvClient(client, client == EShClientOpenGL ? EShTargetOpenGL_450 : vulkan);
    shader.setEnvTarget(EShTargetSpv, static_cast<EShTargetLanguageVersion>(options.spirv_version));
    if (rules == GLSPV_RULES_RELAXED_VULKAN)
        shader.setEnvInputVulkanRulesRelaxed();
}

void set_options(TShader &shader, const glspv_options &options)
{
    shader.setEntryPoint(options.source_entry_point);
    shader.setSourceEntryPoint(options.source_entry_point); // glslang rejects any name but `main`
    shader.setAutoMapLocations(options.auto_map_locations);
    shader.setAutoMapBindings(options.auto_bind_uniforms);
    shader.setDebugInfo(options.debug == GLSPV_DEBUG_FULL);
}

struct Log {
    const glspv_resource_enumerator &listing;
    size_t source;
    const char *text;
    bool failed;
};

// Reports the messages of `log`. Returns true if the compilation still has no errors.
bool report_log(Log log)
{
    auto work = [](void *argument) {
        const Log &log = *static_cast<Log *>(argument);
        glspv_report_glslang_log(&log.listing, log.source, log.text, log.failed);
    };
    return glspv_try_call(log.listing.ctx, work, &log);
}

// Returns null after an error, or if `is_whole_stage` is false.
glspv_unit *run_glslang(const glspv_resource_enumerator &listing, const glspv_resources &resources,
                        bool is_whole_stage)
{
    // Never finalized: later compilations on all threads reuse glslang's built-in tables.
    [[maybe_unused]] static const bool started = InitializeProcess();

    const glspv_options &options = listing.ctx->options;
    const EShLanguage stage = get_glslang_stage(listing.language.stage);
    const TBuiltInResource limits = get_glslang_resources(resources);
    std::list<TShader> shaders;
    TProgram program; // must be destroyed before its shaders
    for (size_t i = 0; i < listing.count; i++) {
        TShader &shader = shaders.emplace_back(stage);
        shader.setStrings(&listing.sources[i].text, 1);
        set_target(shader, listing.language.rules, options);
        set_options(shader, options);
        bool parsed =
            shader.parse(&limits, listing.language.version, false, get_glslang_messages(options));
        if (!report_log({listing, i, shader.getInfoLog(), !parsed}))
            return nullptr;
        program.addShader(&shader);
    }
    if (!is_whole_stage)
        return nullptr;
    bool linked = program.link(get_glslang_messages(options));
    if (!report_log({listing, 0, program.getInfoLog(), !linked}))
        return nullptr;
    return glspv_copy_tree(listing, *program.getIntermediate(stage));
}

} // namespace

glspv_unit *glspv_parse_with_glslang(glspv_context *ctx, glspv_tokens *const *sources, size_t count,
                                     const glspv_resources *resources, bool is_whole_stage)
{
    const glspv_resource_enumerator *listing = glspv_print_source_listing(ctx, sources, count);
    try {
        return run_glslang(*listing, *resources, is_whole_stage);
    } catch (const std::exception &) {
        // glslang throws nothing itself, so an allocation has failed or was too large to try.
        ctx->status = GLSPV_ERROR_MEMORY;
        return nullptr;
    }
}
