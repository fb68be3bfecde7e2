#include "support.h"

#include <string.h>

const char vertex_text[] = "#version 450\n"
                           "layout(location = 0) in vec4 position;\n"
                           "layout(location = 0) out vec2 uv;\n"
                           "void main() { uv = position.zw; gl_Position = position.xyxy; }\n";

const char fragment_text[] = "#version 450\n"
                             "layout(binding = 0) uniform sampler2D picture;\n"
                             "layout(binding = 1) uniform sampler2D unused;\n"
                             "layout(location = 0) in vec2 uv;\n"
                             "layout(location = 0) out vec4 colour;\n"
                             "vec4 lit(vec4 c) { return c * smoothstep(0.0, 1.0, c.a); }\n"
                             "void main() { colour = lit(texture(picture, uv)); }\n";

const char compute_text[] = "#version 310 es\n"
                            "layout(local_size_x = 8) in;\n"
                            "layout(std430, binding = 0) buffer Data { uint sum, v[]; };\n"
                            "void main() {\n"
                            "    for (uint i = 0u; i < gl_LocalInvocationIndex; i++)\n"
                            "        atomicAdd(sum, v[i]);\n"
                            "}\n";

const char broken_text[] = "#version 450\n"
                           "void main() { float x = missing; }\n";

struct glspv_result *compile_text(const char *name, const char *text,
                                  const struct glspv_options *options)
{
    return glspv_compile(&(struct glspv_source){.name = name, .text = text}, options);
}

bool are_results_equal(const struct glspv_result *a, const struct glspv_result *b)
{
    if (a->status != b->status || a->module_count != b->module_count || strcmp(a->log, b->log) != 0)
        return false;
    for (size_t i = 0; i < a->module_count; i++) {
        if (a->modules[i]->text_length != b->modules[i]->text_length ||
            (a->modules[i]->text_length && strcmp(a->modules[i]->text, b->modules[i]->text) != 0))
            return false;
        size_t count = a->modules[i]->word_count;
        if (count != b->modules[i]->word_count ||
            (count &&
             memcmp(a->modules[i]->words, b->modules[i]->words, count * sizeof(uint32_t)) != 0))
            return false;
    }
    return true;
}
