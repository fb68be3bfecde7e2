// An application with its own glslang, which it initializes, uses and finalizes around calls to
// glspv. A shared symbol would make the link fail, or let each copy corrupt the other's tables.
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glspv/glspv.h>

static const char *const text = "#version 450\nvoid main() { gl_Position = vec4(sin(1.0)); }\n";

static bool compile_with_glspv()
{
    glspv_source source = {"a.vert", text, 0, GLSPV_STAGE_AUTO};
    glspv_options options = {};
    options.size = sizeof options;
    options.parser = GLSPV_PARSER_GLSLANG;
    glspv_result *result = glspv_compile(&source, &options);
    bool compiled = result->status == GLSPV_OK;
    glspv_result_free(result);
    return compiled;
}

static bool compile_with_glslang()
{
    glslang::TShader shader(EShLangVertex);
    shader.setStrings(&text, 1);
    return shader.parse(GetDefaultResources(), 450, false, EShMsgDefault);
}

int main()
{
    bool passed = compile_with_glspv() && glslang::InitializeProcess() && compile_with_glslang() &&
                  compile_with_glspv() && compile_with_glslang();
    glslang::FinalizeProcess();
    return passed && compile_with_glspv() ? 0 : 1;
}
