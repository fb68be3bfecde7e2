// The reflection as C structs. The expected offsets follow OpenGL 4.6, 7.6.2.2.
#include "support.h"

#include <string.h>

enum { GL_FLOAT_MAT2X3 = 0x8B65, GL_SAMPLER_2D_RECT = 0x8B63, GL_TRIANGLES = 4, GL_QUADS = 7 };

static const struct glspv_descriptor *get_descriptor(int32_t index)
{
    ck_assert_int_ge(index, 0);
    ck_assert_int_lt(index, (int)result->reflection->descriptor_count);
    return result->reflection->descriptors[index];
}

static float get_initial_float(const char *name, int32_t offset)
{
    const struct glspv_resource *uniform = ENTRY(uniform, name);
    const char *bytes = result->reflection->blocks[uniform->block]->initial_data;
    float value = 0;
    memcpy(&value, bytes + uniform->offset + offset, sizeof value);
    return value;
}

// clang-format off
START_TEST(loose_uniforms_share_a_block)
{
    options.dialect = GLSPV_DIALECT_GL;
    const struct glspv_reflection *reflection = link_program(SOURCES(
        VERT(430, uniform float unused; uniform mat2x3 m = mat2x3(1, 2, 3, 4, 5, 6);
             uniform float both[2];
             void main() { gl_Position = vec4(m[0], both[0]); }),
        FRAG(430, struct Light { bvec2 on; vec3 color; };
             uniform float both[2] = float[](7, 8); layout(location = 1) uniform Light lights[2];
             out vec4 c; void main() { c = vec4(lights[1].color, both[1]); })));
    ck_assert_uint_eq(reflection->uniform_count, 6);
    ck_assert_uint_eq(reflection->blocks[reflection->default_block]->size, 128);
    ck_assert_uint_eq(get_descriptor(0)->stages, BIT(VERTEX) | BIT(FRAGMENT));

    const struct glspv_resource *m = ENTRY(uniform, "m");
    ck_assert_uint_eq(m->gl_type, GL_FLOAT_MAT2X3);
    ck_assert_uint_eq(m->columns, 2);
    ck_assert_uint_eq(m->rows, 3);
    ck_assert_int_eq(m->matrix_stride, 16);
    ck_assert_int_eq(m->location, 0);
    ck_assert_uint_eq(m->stages, BIT(VERTEX));
    ck_assert_float_eq(get_initial_float("m", 16 + 4), 5);

    const struct glspv_resource *both = ENTRY(uniform, "both[0]");
    ck_assert_int_eq(both->offset, 32);
    ck_assert_int_eq(both->array_stride, 16);
    ck_assert_uint_eq(both->array_size, 2);
    ck_assert_int_eq(both->location, 5);
    ck_assert_float_eq(get_initial_float("both[0]", 16), 8);

    ck_assert_int_eq(ENTRY(uniform, "lights[1].color")->offset, 64 + 32 + 16);
    ck_assert_int_eq(ENTRY(uniform, "lights[1].color")->location, 4);
    ck_assert_int_eq(ENTRY(uniform, "lights[0].on")->component_type, GLSPV_COMPONENT_BOOL);
}

START_TEST(samplers_are_extracted_from_structs)
{
    options.dialect = GLSPV_DIALECT_GL;
    gl.descriptor_set = 2;
    compile_source(SOURCES(FRAG(430,
        struct Layer { sampler2D maps[3]; float weight; sampler2DRect mask; };
        uniform Layer layers[2];
        layout(binding = 4) uniform sampler2D grid[2][2];
        uniform int i; out vec4 c;
        vec4 second(sampler2D maps[3]) { return texture(maps[1], vec2(0)); }
        vec4 shade(Layer l) { return second(l.maps) * l.weight * texture(l.mask, vec2(1)); }
        void main() { int n = i; c = shade(layers[0]) + shade(layers[n++]);
                      c += texture(grid[1][i], vec2(n)); })));
    const struct glspv_resource *maps = ENTRY(uniform, "layers[1].maps[0]");
    ck_assert_int_eq(maps->descriptor_element, 3);
    ck_assert_int_eq(maps->block, -1);
    ck_assert_int_eq(maps->gl_binding, -1);
    ck_assert_uint_eq(get_descriptor(maps->descriptor)->count, 6);
    ck_assert_uint_eq(get_descriptor(maps->descriptor)->set, 2);
    ck_assert_int_eq(get_descriptor(maps->descriptor)->binding, get_binding(0, "layers.maps"));
    ck_assert_int_eq(ENTRY(uniform, "layers[1].weight")->offset, 16);
    ck_assert_uint_eq(ENTRY(uniform, "layers[1].mask")->gl_type, GL_SAMPLER_2D_RECT);
    ck_assert_int_eq(ENTRY(uniform, "grid[1][0]")->gl_binding, 6);
    ck_assert_int_eq(ENTRY(uniform, "grid[1][0]")->descriptor_element, 2);
    ck_assert(!module_contains(0, "Rect"));
}

START_TEST(blocks_keep_their_gl_bindings)
{
    options.dialect = GLSPV_DIALECT_GL;
    compile_source(SOURCES(COMP(430, layout(local_size_x = 8, local_size_y = 2) in;
        layout(binding = 3, shared, row_major) uniform Views { float f; mat2x3 m; } views[2][2];
        struct Item { vec3 p; float list[2]; };
        layout(binding = 3, std430) buffer Items { uint count; Item items[]; };
        void main() { items[count].p = views[1][0].m[0]; })));
    ck_assert_int_eq(find_block("Views[1][0]")->gl_binding, 5);
    ck_assert_int_eq(find_block("Views[1][0]")->descriptor_element, 2);
    ck_assert_uint_eq(find_block("Views[1][0]")->size, 64);
    ck_assert_uint_eq(get_descriptor(find_block("Views[0][0]")->descriptor)->count, 4);
    ck_assert(ENTRY(uniform, "Views.m")->row_major);
    ck_assert(!ENTRY(uniform, "Views.f")->row_major);
    ck_assert_int_eq(ENTRY(uniform, "Views.m")->location, -1);

    ck_assert_int_eq(find_block("Items")->gl_binding, 3);
    ck_assert_uint_eq(find_block("Items")->size, 48);
    ck_assert_int_eq(get_descriptor(find_block("Items")->descriptor)->type, GLSPV_DESCRIPTOR_STORAGE_BUFFER);
    const struct glspv_resource *list = ENTRY(buffer_variable, "items[0].list[0]");
    ck_assert_int_eq(list->offset, 28);
    ck_assert_int_eq(list->array_stride, 4);
    ck_assert_int_eq(list->top_level_array_size, 0);
    ck_assert_int_eq(list->top_level_array_stride, 32);
    ck_assert_uint_eq(result->reflection->workgroup_size[0], 8);
    ck_assert_uint_eq(result->reflection->workgroup_size[2], 1);
}

START_TEST(counters_become_storage_buffers)
{
    options.dialect = GLSPV_DIALECT_GL;
    compile_source(SOURCES(FRAG(430,
        layout(binding = 0, offset = 8) uniform atomic_uint hits[2][2];
        layout(binding = 0, offset = 0) uniform atomic_uint total;
        out uint c;
        uint take(atomic_uint counter) { return atomicCounterDecrement(counter); }
        void main() { c = take(hits[1][0]) + take(total) + atomicCounter(total); })));
    const struct glspv_block *buffer = result->reflection->blocks[ENTRY(uniform, "total")->block];
    ck_assert_int_eq(buffer->kind, GLSPV_BLOCK_ATOMIC_COUNTERS);
    ck_assert_int_eq(buffer->gl_binding, 0);
    ck_assert_uint_eq(buffer->size, 24);
    ck_assert_int_eq(get_descriptor(buffer->descriptor)->type, GLSPV_DESCRIPTOR_STORAGE_BUFFER);
    ck_assert_int_eq(ENTRY(uniform, "hits[1][0]")->offset, 16);
    ck_assert_int_eq(ENTRY(uniform, "total")->location, -1);
}

START_TEST(built_in_state_is_reflected)
{
    const struct glspv_source *sources = SOURCES(
        VERT(110, void main() { gl_Position = ftransform() * gl_DepthRange.diff;
                                gl_FrontColor = gl_LightSource[1].diffuse; }),
        FRAG(110, void main() { gl_FragData[1] = gl_Color + noise4(1.0); }));
    options.dialect = GLSPV_DIALECT_GL;
    ck_assert_uint_eq(link_program(sources)->push_constant_size, 0);
    ck_assert_ptr_nonnull(ENTRY(uniform, "gl_ModelViewProjectionMatrix"));
    ck_assert_ptr_nonnull(ENTRY(uniform, "gl_LightSource[1].diffuse"));
    ck_assert_ptr_nonnull(ENTRY(uniform, "gl_DepthRange.far"));
    ck_assert_int_eq(ENTRY(input, "gl_Vertex")->location, 0);
    ck_assert_uint_eq(ENTRY(output, "gl_FragData[0]")->array_size, 2);

    gl.depth_range = true;
    gl.state_offset = 32;
    const struct glspv_reflection *reflection = link_program(sources);
    ck_assert_ptr_null(ENTRY(uniform, "gl_DepthRange.far"));
    ck_assert_uint_eq(reflection->push_constant_stages, BIT(VERTEX));
    ck_assert_uint_eq(reflection->push_constant_offset, 32);
    ck_assert_uint_eq(reflection->push_constant_size, sizeof(struct glspv_gl_state));
}

START_TEST(only_active_uniforms_are_listed)
{
    options.dialect = GLSPV_DIALECT_GL;
    compile_source(SOURCES(VERT(120, uniform float unused, initialized = 2.0; void main() {})));
    ck_assert_uint_eq(result->reflection->uniform_count, 1);
    ck_assert_float_eq(get_initial_float("initialized", 0), 2);

    compile_source(&(struct glspv_source){.name = "a.frag", .text =
        "#version 100\n#extension GL_EXT_shader_framebuffer_fetch : require\n"
        "void main() { gl_FragColor = gl_LastFragData[0]; }"});
    ck_assert_uint_eq(result->reflection->uniform_count, 0);
    ck_assert_int_eq(get_descriptor(0)->type, GLSPV_DESCRIPTOR_INPUT_ATTACHMENT);
}

START_TEST(reflects_geometry_and_tessellation_state)
{
    options.dialect = GLSPV_DIALECT_GL;
    link_options.patch_vertices = 4;
    const struct glspv_reflection *reflection = link_program(SOURCES(
        VERT(400, void main() { gl_Position = vec4(1); }),
        TESE(400, layout(quads) in; void main() { gl_Position = gl_in[3].gl_Position; }),
        GEOM(400, layout(triangles, invocations = 2) in; layout(points, max_vertices = 5) out;
             void main() {})));
    ck_assert_uint_eq(result->module_count, 4);
    ck_assert_uint_eq(reflection->patch_vertices, 4);
    ck_assert_uint_eq(reflection->tessellation_mode, GL_QUADS);
    ck_assert_uint_eq(reflection->geometry_input, GL_TRIANGLES);
    ck_assert_uint_eq(reflection->geometry_vertices, 5);
    ck_assert_uint_eq(reflection->geometry_invocations, 2);
    ck_assert_float_eq(get_initial_float("gl_DefaultTessLevelInner[0]", 16), 1);
}

START_TEST(reflects_vulkan_pipeline_layout)
{
    const struct glspv_reflection *reflection = compile_source(SOURCES(FRAG(450,
        layout(set = 1, binding = 0) uniform samplerBuffer texels;
        layout(set = 0, binding = 7) uniform texture2D pictures[4];
        layout(set = 0, binding = 2, input_attachment_index = 3) uniform subpassInput previous;
        layout(push_constant) uniform Push { layout(offset = 16) vec3 tint; } push;
        layout(constant_id = 5) const int steps = -2;
        layout(location = 2, component = 1) in vec2 uv;
        layout(location = 0, index = 1) out vec3 second;
        void main() { second = push.tint * steps * gl_FragCoord.x; })));
    ck_assert_uint_eq(reflection->descriptor_count, 3);
    ck_assert_int_eq(get_descriptor(0)->type, GLSPV_DESCRIPTOR_INPUT_ATTACHMENT);
    ck_assert_int_eq(get_descriptor(0)->attachment, 3);
    ck_assert_int_eq(get_descriptor(1)->type, GLSPV_DESCRIPTOR_SAMPLED_IMAGE);
    ck_assert_uint_eq(get_descriptor(1)->count, 4);
    ck_assert_int_eq(get_descriptor(2)->type, GLSPV_DESCRIPTOR_UNIFORM_TEXEL_BUFFER);
    ck_assert_uint_eq(ENTRY(uniform, "texels")->stages, 0);
    ck_assert_uint_eq(reflection->push_constant_offset, 16);
    ck_assert_uint_eq(reflection->push_constant_size, 12);
    ck_assert_int_eq(ENTRY(uniform, "Push.tint")->offset, 16);
    ck_assert_uint_eq(reflection->specialization_constant_count, 1);
    ck_assert_uint_eq(reflection->specialization_constants[0]->id, 5);
    ck_assert_uint_eq(reflection->specialization_constants[0]->default_bits, 0xfffffffe);
    ck_assert_int_eq(ENTRY(input, "uv")->component, 1);
    ck_assert_int_eq(ENTRY(input, "gl_FragCoord")->location, -1);
    ck_assert_int_eq(ENTRY(output, "second")->index, 1);
}

START_TEST(names_are_found_as_in_gl)
{
    static const struct {
        const char *name, *found;
        uint32_t element;
    } cases[] = {
        {"a", "a[0]", 0},          {"a[0]", "a[0]", 0},       {"a[2]", "a[0]", 2},
        {"g[1]", "g[1][0]", 0},    {"g[1][1]", "g[1][0]", 1}, {"f", "f", 0},
        {"a[3]", nullptr, 0},         {"a[01]", nullptr, 0},        {"a[-1]", nullptr, 0},
        {"a[]", nullptr, 0},          {"a[1]x", nullptr, 0},        {"f[0]", nullptr, 0},
        {"a[4294967296]", nullptr, 0}, {"", nullptr, 0},
    };
    options.dialect = GLSPV_DIALECT_GL;
    const struct glspv_reflection *reflection = compile_source(SOURCES(VERT(430,
        uniform float a[3], g[2][2], f; void main() { gl_Position = vec4(a[0], g[0][0], f, 1); })));
    for (size_t i = 0; i < COUNT(cases); i++) {
        uint32_t element = 0;
        const struct glspv_resource *found = glspv_find_resource(
            reflection->uniforms, reflection->uniform_count, cases[i].name, &element);
        ck_assert_pstr_eq(found ? found->name : nullptr, cases[i].found);
        ck_assert_uint_eq(element, cases[i].element);
    }
}

START_TEST(reflection_does_not_change_module)
{
    const struct glspv_source source = VERT(450,
        layout(location = 0, xfb_offset = 4) out vec2 unwritten;
        layout(location = 1, xfb_buffer = 1, xfb_offset = 0) out Block { vec4 member; } block;
        void main() { gl_Position = block.member = vec4(1); });
    ck_assert_uint_eq(compile_source(&source)->feedback_varying_count, 2);
    options.reflect = false;
    struct glspv_result *unreflected = glspv_compile(&source, &options);
    ck_assert_str_eq(result->modules[0]->text, unreflected->modules[0]->text);
    glspv_result_free(unreflected);
}

START_TEST(only_arrays_of_aggregates_are_top_level)
{
    compile_source(SOURCES(COMP(450, layout(binding = 0) buffer B { float g[4], h[3][2], rest[]; };
                         void main() {})));
    ck_assert_int_eq(ENTRY(buffer_variable, "g[0]")->top_level_array_size, 1);
    ck_assert_int_eq(ENTRY(buffer_variable, "g[0]")->top_level_array_stride, 0);
    ck_assert_int_eq(ENTRY(buffer_variable, "g[0]")->array_size, 4);
    ck_assert_int_eq(ENTRY(buffer_variable, "h[0][0]")->top_level_array_size, 3);
    ck_assert_int_eq(ENTRY(buffer_variable, "h[0][0]")->top_level_array_stride, 8);
    ck_assert_int_eq(ENTRY(buffer_variable, "rest[0]")->top_level_array_size, 1);
    ck_assert_int_eq(ENTRY(buffer_variable, "rest[0]")->array_size, 0);
}

START_TEST(gaps_in_feedback_are_listed)
{
    static const char *const names[] = {"gl_SkipComponents3", "a", "gl_NextBuffer", "b"};
    options.dialect = GLSPV_DIALECT_GL;
    link_options.feedback_varyings = names;
    link_options.feedback_varying_count = COUNT(names);
    const struct glspv_reflection *reflection =
        compile_source(SOURCES(VERT(400, out float a; flat out int b; void main() {})));
    ck_assert_uint_eq(reflection->feedback_varying_count, COUNT(names));
    for (size_t i = 0; i < COUNT(names); i++)
        ck_assert_str_eq(reflection->feedback_varyings[i]->name, names[i]);
    ck_assert_uint_eq(ENTRY(feedback_varying, "gl_SkipComponents3")->array_size, 3);
    ck_assert_uint_eq(ENTRY(feedback_varying, "gl_SkipComponents3")->gl_type, 0);
    ck_assert_uint_eq(ENTRY(feedback_varying, "gl_NextBuffer")->array_size, 0);
    ck_assert_int_eq(ENTRY(feedback_varying, "gl_NextBuffer")->offset, -1);
    ck_assert_int_eq(ENTRY(feedback_varying, "a")->offset, 12);
    ck_assert_int_eq(ENTRY(feedback_varying, "b")->interpolation, GLSPV_INTERPOLATION_FLAT);
}

START_TEST(members_of_blocks_have_no_block_index)
{
    options.dialect = _i ? GLSPV_DIALECT_GL : GLSPV_DIALECT_TARGET;
    link_program(SOURCES(GEOM(450, layout(points) in; layout(points, max_vertices = 1) out;
        in I { flat int p; } i[]; out O { vec4 q; float r[3]; } o[2];
        void main() { o[1].q = gl_Position = gl_in[0].gl_Position * i[0].p; EmitVertex(); })));
    ck_assert_uint_eq(ENTRY(output, "O.q")->array_size, 1);
    ck_assert_uint_eq(ENTRY(output, "O.r[0]")->array_size, 3);
    ck_assert_uint_eq(result->reflection->output_count, 3);
    ck_assert(ENTRY(output, "gl_Position")->built_in);
    ck_assert(ENTRY(input, "gl_PerVertex.gl_Position")->built_in);
    ck_assert_int_eq(ENTRY(input, "I.p")->interpolation, GLSPV_INTERPOLATION_FLAT);
}

START_TEST(qualifiers_are_reported)
{
    options.dialect = GLSPV_DIALECT_GL;
    compile_source(SOURCES(VERT(300 es, precision mediump float;
        struct S { lowp float low; bvec2 on; }; uniform S s; uniform B { highp vec2 high; };
        in vec4 a; invariant centroid out vec4 v;
        void main() { v = a * s.low * high.x * gl_DepthRange.far; })));
    ck_assert_int_eq(ENTRY(uniform, "s.low")->precision, GLSPV_QUALIFIER_LOWP);
    ck_assert_int_eq(ENTRY(uniform, "s.on")->precision, GLSPV_QUALIFIER_NONE);
    ck_assert_int_eq(ENTRY(uniform, "high")->precision, GLSPV_QUALIFIER_HIGHP);
    ck_assert_int_eq(ENTRY(input, "a")->precision, GLSPV_QUALIFIER_MEDIUMP);
    ck_assert_int_eq(ENTRY(input, "a")->interpolation, GLSPV_INTERPOLATION_NONE);
    const struct glspv_resource *v = ENTRY(output, "v");
    ck_assert_int_eq(v->interpolation, GLSPV_INTERPOLATION_SMOOTH);
    ck_assert(v->invariant && v->centroid && !v->sample && !v->built_in);
    ck_assert(ENTRY(uniform, "gl_DepthRange.far")->built_in);
    ck_assert_int_ge(ENTRY(uniform, "gl_DepthRange.far")->location, 0);
    ck_assert(!ENTRY(uniform, "s.low")->built_in);
}
// clang-format on

TCase *create_reflection_tests(void)
{
    const TTest *tests[] = {
        loose_uniforms_share_a_block,
        samplers_are_extracted_from_structs,
        blocks_keep_their_gl_bindings,
        counters_become_storage_buffers,
        built_in_state_is_reflected,
        only_active_uniforms_are_listed,
        reflects_geometry_and_tessellation_state,
        reflects_vulkan_pipeline_layout,
        names_are_found_as_in_gl,
        reflection_does_not_change_module,
        only_arrays_of_aggregates_are_top_level,
        gaps_in_feedback_are_listed,
        qualifiers_are_reported,
    };
    TCase *all = create_test_case("reflection", tests, COUNT(tests));
    tcase_add_loop_test(all, members_of_blocks_have_no_block_index, 0, 2);
    return all;
}
