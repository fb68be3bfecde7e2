// Compiles its argument with glspv's library and with the drop-in replacement for libshaderc, and
// writes both modules. A failing compilation runs first, to exercise longjmp out of the compiler.
#include <glspv/glspv.h>
#include <shaderc/shaderc.h>

#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

int main(int argc, char **argv)
{
#ifdef _WIN32
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    struct glspv_source source = {.name = "a.frag", .text = "#include <absent>"};
    struct glspv_result *result = glspv_compile(&source, nullptr);
    if (argc != 2 || result->status != GLSPV_ERROR_SOURCE)
        return 1;
    glspv_result_free(result);

    source.text = argv[1];
    result = glspv_compile(&source, nullptr);
    if (result->status == GLSPV_OK)
        fwrite(result->modules[0]->words, 4, result->modules[0]->word_count, stdout);
    glspv_result_free(result);

    shaderc_compiler_t compiler = shaderc_compiler_initialize();
    shaderc_compilation_result_t module = shaderc_compile_into_spv(
        compiler, argv[1], strlen(argv[1]), shaderc_fragment_shader, "a.frag", "main", nullptr);
    fwrite(shaderc_result_get_bytes(module), 1, shaderc_result_get_length(module), stdout);
    shaderc_result_release(module);
    shaderc_compiler_release(compiler);
    return 0;
}
