// Writes a module to standard output, through whichever libglslang the dynamic linker finds.
#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>

#include <stdio.h>

int main(void)
{
    glslang_input_t input = {
        .language = GLSLANG_SOURCE_GLSL,
        .stage = GLSLANG_STAGE_VERTEX,
        .client = GLSLANG_CLIENT_VULKAN,
        .client_version = GLSLANG_TARGET_VULKAN_1_0,
        .target_language = GLSLANG_TARGET_SPV,
        .target_language_version = GLSLANG_TARGET_SPV_1_0,
        .code = "#version 450\nvoid main() { gl_Position = vec4(1.0); }\n",
        .default_version = 100,
        .resource = glslang_default_resource(),
    };
    glslang_initialize_process();
    glslang_shader_t *shader = glslang_shader_create(&input);
    glslang_program_t *program = glslang_program_create();
    glslang_program_add_shader(program, shader);
    if (!glslang_shader_preprocess(shader, &input) || !glslang_shader_parse(shader, &input) ||
        !glslang_program_link(program, 0))
        return 1;
    glslang_program_SPIRV_generate(program, input.stage);
    return fwrite(glslang_program_SPIRV_get_ptr(program),
                  4 * glslang_program_SPIRV_get_size(program), 1, stdout) != 1;
}
