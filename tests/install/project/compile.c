// Writes a module to standard output, using every dependency that the library bundles.
#include <glspv/glspv.h>

#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    struct glspv_source source = {
        .name = "a.frag",
        .text = "#version 450\nlayout(location = 0) out vec4 c;\n"
                "void main() { c = sin(gl_FragCoord); }\n",
    };
    struct glspv_options options = {
        .size = sizeof options, .optimize = GLSPV_OPTIMIZE_SIZE, .validate = true, .reflect = true};
    struct glspv_result *result = glspv_compile(&source, &options);
    fputs(result->log, stderr);
    char *json = result->status == GLSPV_OK ? glspv_reflection_json(result->reflection) : NULL;
    bool written = json && fwrite(result->modules[0]->words, 4, result->modules[0]->word_count,
                                  stdout) == result->modules[0]->word_count;
    glspv_free(json);
    glspv_result_free(result);
    return !written;
}
