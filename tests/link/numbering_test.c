// Automatic locations and bindings of a separately compiled stage. The expected values are glslc's.
#include "support.h"

// clang-format off
static const struct glspv_source mixed = FRAG(450,
    uniform sampler2D unused, dead, many[3], dead_case, after_return, initial;
    layout(binding = 1) uniform Fixed { vec4 x; } fixed_;
    layout(set = 0) uniform WithSet { vec4 y; } with_set;
    vec4 global = texture(initial, vec2(0));
    in vec4 first;
    layout(location = 9) in vec4 given;
    in mat3 matrix;
    in Block { vec4 a, b; } inputs;
    in vec2 last;
    out vec4 color;
    void main() {
        if (1 > 2)
            color = texture(dead, last);
        switch (1) { case 0: color = texture(dead_case, last); break; default: break; }
        color = texture(many[1], last) + fixed_.x + with_set.y + global;
        return;
        color = texture(after_return, last);
    });

static const struct glspv_source kinds = COMP(450,
    layout(binding = 1) uniform texture2D picture;
    uniform sampler sampling;
    layout(rgba8) uniform image2D target;
    uniform Parameters { vec2 uv; } parameters;
    buffer Results { vec4 value; } results;
    void main() {
        results.value = textureLod(sampler2D(picture, sampling), parameters.uv, 0);
        imageStore(target, ivec2(0), vec4(1));
    });
// clang-format on

START_TEST(automatic_locations_are_sequential)
{
    options.auto_map_locations = options.auto_bind_uniforms = true;
    compile_source(&mixed);
    ck_assert_int_eq(get_location(0, "first"), 0);
    ck_assert_int_eq(get_location(0, "given"), 9);
    ck_assert_int_eq(get_location(0, "matrix"), 1);
    ck_assert_int_eq(get_location(0, "inputs"), 4);
    ck_assert_int_eq(get_location(0, "last"), 6);
    ck_assert_int_eq(get_location(0, "color"), 0);
}

START_TEST(only_live_resources_get_bindings)
{
    options.auto_map_locations = options.auto_bind_uniforms = true;
    compile_source(&mixed);
    ck_assert_int_eq(get_binding(0, "fixed_"), 1);
    ck_assert_int_eq(get_binding(0, "with_set"), 0);
    ck_assert_int_eq(get_binding(0, "many"), 2);
    ck_assert_int_eq(get_binding(0, "after_return"), 3);
    ck_assert_int_eq(get_binding(0, "initial"), 4);
    ck_assert_int_eq(get_binding(0, "unused"), 0);
    ck_assert_int_eq(get_binding(0, "dead"), 0);
    ck_assert_int_eq(get_binding(0, "dead_case"), 0);

    // The block that was assigned binding 0 determines the descriptor type.
    ck_assert_int_eq(result->reflection->descriptors[0]->type, GLSPV_DESCRIPTOR_UNIFORM_BUFFER);
    ck_assert_int_eq(ENTRY(uniform, "unused")->descriptor, -1);
}

START_TEST(opengl_counts_array_elements_and_locates_uniforms)
{
    options.auto_map_locations = options.auto_bind_uniforms = true;
    options.target = GLSPV_TARGET_OPENGL;
    compile_source(&mixed);
    ck_assert_int_eq(get_binding(0, "many"), 2);
    ck_assert_int_eq(get_binding(0, "after_return"), 5);
    ck_assert_int_eq(get_location(0, "many"), 2);
    ck_assert_int_eq(get_location(0, "dead_case"), 5);
}

START_TEST(bases_shift_each_kind)
{
    const struct glspv_binding_base bases[] = {
        {GLSPV_STAGE_AUTO, GLSPV_BINDING_TEXTURE, 10},
        {GLSPV_STAGE_AUTO, GLSPV_BINDING_SAMPLER, 11},
        {GLSPV_STAGE_AUTO, GLSPV_BINDING_IMAGE, 99},
        {GLSPV_STAGE_COMPUTE, GLSPV_BINDING_IMAGE, 30},
        {GLSPV_STAGE_VERTEX, GLSPV_BINDING_UNIFORM_BUFFER, 40},
        {GLSPV_STAGE_COMPUTE, GLSPV_BINDING_STORAGE_BUFFER, 50},
    };
    options.auto_bind_uniforms = true;
    options.binding_bases = bases;
    options.binding_base_count = COUNT(bases);
    compile_source(&kinds);
    ck_assert_int_eq(get_binding(0, "picture"), 11);
    ck_assert_int_eq(get_binding(0, "sampling"), 12);
    ck_assert_int_eq(get_binding(0, "target"), 30);
    ck_assert_int_eq(get_binding(0, "parameters"), 0);
    ck_assert_int_eq(get_binding(0, "results"), 50);
}

// clang-format off
static const struct glspv_source position = VERT(450,
    layout(location = 0) in vec4 position;
    void main() { gl_Position = position; });

static const struct glspv_source writer = VERT(120,
    varying vec2 b; varying mat2 a;
    void main() { gl_FrontColor = gl_Color; b = vec2(1); });
static const struct glspv_source reader = FRAG(120,
    varying mat2 a; varying vec2 b;
    void main() { gl_FragColor = gl_Color * b.x; });
// clang-format on

START_TEST(invert_y_negates_the_position)
{
    compile_source(&position);
    ck_assert(!module_contains(0, "OpFNegate"));
    options.invert_y = true;
    compile_source(&position);
    ck_assert(module_contains(0, "OpFNegate"));
}

START_TEST(separately_compiled_gl_stages_match)
{
    options.dialect = GLSPV_DIALECT_GL;
    compile_source(&writer);
    ck_assert_int_eq(get_location(0, "a"), 0);
    ck_assert_int_eq(get_location(0, "b"), 2);
    ck_assert_int_eq(get_location(0, "gl_FrontColor"), 3);
    compile_source(&reader);
    ck_assert_int_eq(get_location(0, "a"), 0);
    ck_assert_int_eq(get_location(0, "b"), 2);
    ck_assert_int_eq(get_location(0, "gl_Color"), 3);
}

TCase *create_numbering_tests(void)
{
    const TTest *tests[] = {
        automatic_locations_are_sequential,
        only_live_resources_get_bindings,
        opengl_counts_array_elements_and_locates_uniforms,
        bases_shift_each_kind,
        invert_y_negates_the_position,
        separately_compiled_gl_stages_match,
    };
    return create_test_case("numbering", tests, COUNT(tests));
}
