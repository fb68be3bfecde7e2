// Writes a module to standard output, through whichever libshaderc the dynamic linker finds.
#include <shaderc/shaderc.h>

#include <stdio.h>

int main(void)
{
    static const char text[] = "#version 450\nvoid main() { gl_Position = vec4(1.0); }\n";
    shaderc_compiler_t compiler = shaderc_compiler_initialize();
    shaderc_compilation_result_t result = shaderc_compile_into_spv(
        compiler, text, sizeof text - 1, shaderc_vertex_shader, "a.vert", "main", NULL);
    size_t written =
        fwrite(shaderc_result_get_bytes(result), shaderc_result_get_length(result), 1, stdout);
    shaderc_result_release(result);
    shaderc_compiler_release(compiler);
    return written != 1;
}
