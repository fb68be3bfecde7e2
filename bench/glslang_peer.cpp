// glslang's C++ interface, used as its documentation shows, behind the few libshaderc functions
// that library.c calls. One program can then measure every reference compiler in the same way.
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <shaderc/shaderc.h>

#include <vector>

struct shaderc_compilation_result {
    std::vector<unsigned> words;
};

shaderc_compiler_t shaderc_compiler_initialize()
{
    glslang::InitializeProcess();
    return nullptr;
}

shaderc_compilation_result_t shaderc_compile_into_spv(shaderc_compiler_t, const char *text, size_t,
                                                      shaderc_shader_kind kind, const char *,
                                                      const char *, shaderc_compile_options_t)
{
    // In the order of shaderc_shader_kind.
    static const EShLanguage stages[] = {EShLangVertex,      EShLangFragment,
                                         EShLangCompute,     EShLangGeometry,
                                         EShLangTessControl, EShLangTessEvaluation};
    const auto rules = EShMessages(EShMsgSpvRules | EShMsgVulkanRules);

    glslang::TShader shader(stages[kind]);
    shader.setStrings(&text, 1);
    shader.setEnvInput(glslang::EShSourceGlsl, stages[kind], glslang::EShClientVulkan, 100);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_0);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
    glslang::TProgram program;
    program.addShader(&shader);

    auto *result = new shaderc_compilation_result;
    if (shader.parse(GetDefaultResources(), 110, false, rules) && program.link(rules))
        glslang::GlslangToSpv(*program.getIntermediate(stages[kind]), result->words);
    return result;
}

shaderc_compilation_status
shaderc_result_get_compilation_status(shaderc_compilation_result_t result)
{
    return result->words.empty() ? shaderc_compilation_status_compilation_error
                                 : shaderc_compilation_status_success;
}

void shaderc_result_release(shaderc_compilation_result_t result)
{
    delete result;
}
