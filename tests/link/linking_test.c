// Tests the assignments, removals and errors of linking. tests/gl checks the rendered results.
#include "support.h"

static void select_vulkan_options(void)
{
    options.auto_map_locations = options.auto_bind_uniforms = true;
}

static void select_gl_dialect(void)
{
    options.dialect = GLSPV_DIALECT_GL;
}

// clang-format off
START_TEST(vulkan_stages_get_matching_layouts)
{
    select_vulkan_options();
    link_program(SOURCES(
        VERT(450, uniform Camera { mat4 view; } camera; uniform sampler2D height;
             out vec4 unread; out vec2 uv; out Surface { vec3 normal; } surface;
             out Unread { vec3 x; } unread_block; layout(location = 0) out float depth;
             void main() { unread = gl_Position = camera.view * texture(height, vec2(0));
                           unread_block.x = surface.normal = vec3(1); uv = vec2(1); depth = 1; }),
        FRAG(450, uniform sampler2D albedo; layout(binding = 0) uniform sampler2D given;
             uniform Camera { mat4 view; } camera;
             in Surface { vec3 normal; } s; in float depth; in vec2 uv; out vec4 color;
             void main() { color = camera.view * texture(albedo, uv + s.normal.xy) * depth; })));
    ck_assert_int_eq(get_binding(1, "given"), 0);
    ck_assert_int_eq(get_binding(0, "camera"), 1);
    ck_assert_int_eq(get_binding(1, "camera"), 1);
    ck_assert_int_eq(get_binding(0, "height"), 2);
    ck_assert_int_eq(get_binding(1, "albedo"), 3);
    ck_assert_int_eq(get_location(1, "depth"), 0);
    ck_assert_int_eq(get_location(0, "surface"), 1);
    ck_assert_int_eq(get_location(1, "s"), 1);
    ck_assert_int_eq(get_location(0, "uv"), 2);
    ck_assert_int_eq(get_location(1, "uv"), 2);
    ck_assert_int_eq(get_location(0, "unread"), -1);
    ck_assert_int_eq(get_location(0, "unread_block"), -1);
}

START_TEST(spirv_decorated_builtin_has_no_location)
{
    select_gl_dialect();
    compile_source(&(struct glspv_source){.name = "a.frag", .text =
        "#version 450\n#extension GL_EXT_spirv_intrinsics : require\n"
        "spirv_decorate(11, 20) out int mask[1]; spirv_decorate(0) out vec4 color;"
        "void main() { mask[0] = 1; color = vec4(1); }"});
    ck_assert_int_eq(get_location(0, "mask"), -1);
    ck_assert_int_eq(get_location(0, "color"), 0);
}

START_TEST(vulkan_matches_by_location_and_binding)
{
    link_options.keep_unread_outputs = true;
    link_program(SOURCES(
        VERT(450, layout(binding = 0) uniform U { vec4 a; };
             layout(location = 3) out vec4 wide; layout(location = 4) out vec4 unread;
             void main() { wide = unread = a; }),
        FRAG(450, layout(binding = 1) uniform U { float b; };
             layout(location = 3) in vec2 narrow; layout(location = 0) out vec2 color;
             void main() { color = narrow * b; })));
    ck_assert_int_eq(get_location(0, "unread"), 4);
    ck_assert_uint_eq(result->reflection->descriptor_count, 2);
}

START_TEST(relaxed_stages_share_one_default_block)
{
    select_vulkan_options();
    options.dialect = GLSPV_DIALECT_RELAXED;
    const struct glspv_reflection *reflection = link_program(SOURCES(
        VERT(450, uniform vec4 a; uniform vec4 both; void main() { gl_Position = a + both; }),
        FRAG(450, uniform vec4 both; uniform float b; out vec4 color;
             void main() { color = both * b; })));
    ck_assert_uint_eq(reflection->descriptor_count, 1);
    ck_assert_uint_eq(reflection->blocks[reflection->default_block]->size, 48);
    ck_assert_int_eq(ENTRY(uniform, "both")->offset, 16);
    ck_assert_int_eq(ENTRY(uniform, "b")->offset, 32);
    ck_assert(module_contains(1, "OpMemberName %gl_DefaultUniformBlock 1 \"both\""));
}

START_TEST(varyings_are_packed_only_at_location_limit)
{
    const struct glspv_source *sources = SOURCES(
        VERT(130, out float a; out vec3 b; flat out int c;
             void main() { a = 1.0; b = vec3(2); c = 3; }),
        FRAG(130, in float a; in vec3 b; flat in int c;
             void main() { gl_FragColor = vec4(a, b) * float(c); }));
    select_gl_dialect();
    link_program(sources);
    ck_assert_int_eq(get_location(1, "c"), 2);
    ck_assert(!module_contains(1, "Component"));

    link_options.varying_locations = 2;
    link_program(sources);
    for (size_t module = 0; module < 2; module++) {
        ck_assert_int_eq(get_location(module, "a"), 0);
        ck_assert_int_eq(get_component(module, "a"), 3);
        ck_assert_int_eq(get_location(module, "b"), 0);
        ck_assert_int_eq(get_location(module, "c"), 1);
    }

    link_options.varying_locations = 1;
    expect_link_failure(sources, "from the vertex stage to the fragment stage need more than the 1 locations");
}

START_TEST(a_matrix_shares_no_location)
{
    select_gl_dialect();
    link_options.varying_locations = 3;
    link_program(SOURCES(
        VERT(130, out mat2 m; out vec2 a, b; void main() { m = mat2(1); a = b = vec2(2); }),
        FRAG(130, in mat2 m; in vec2 a, b; void main() { gl_FragColor = vec4(m * a, b); })));
    ck_assert_int_eq(get_location(1, "m"), 0);
    ck_assert_int_eq(get_location(1, "a"), 2);
    ck_assert_int_eq(get_location(1, "b"), 2);
}

START_TEST(an_unwritten_mesh_color_is_arrayed)
{
    select_gl_dialect();
    options.target = GLSPV_TARGET_VULKAN_1_3;
    link_program(SOURCES(
        {.name = "a.mesh", .text = "#version 450\n#extension GL_EXT_mesh_shader : require\n"
             "layout(points, max_vertices = 3, max_primitives = 3) out; void main() {}"},
        FRAG(120, void main() { gl_FragColor = gl_Color; })));
    ck_assert(module_contains(0, "%gl_FrontColor = OpVariable %_ptr_Output__arr_v4float_uint_3"));
}

START_TEST(aggregates_are_packed_by_copying)
{
    select_gl_dialect();
    link_options.varying_locations = 4;
    link_program(SOURCES(
        VERT(400, struct S { float f; double d; }; out S s; out float list[6]; out mat3x2 m;
             void main() { s = S(1, 2); list[5] = 1; m = mat3x2(1); }),
        GEOM(430, layout(lines) in; layout(points, max_vertices = 1) out;
             struct S { float f; double d; }; in S s[]; in float list[][6]; in mat3x2 m[];
             void main() { gl_Position = vec4(s[0].d, list[1][5], m[1][2]); EmitVertex(); })));
    ck_assert_int_eq(get_location(0, "list"), -1);
    ck_assert(module_contains(0, "OpDecorate %glspv_packed"));
    ck_assert(module_contains(1, "OpDecorate %glspv_packed"));
}

START_TEST(per_vertex_blocks_match_across_versions)
{
    select_gl_dialect();
    link_program(SOURCES(
        TESC(400, layout(vertices = 1) out;
             void main() { gl_out[gl_InvocationID].gl_Position = vec4(1); }),
        TESE(450, layout(quads) in; void main() { gl_Position = gl_in[0].gl_Position; })));
    ck_assert(module_contains(0, "3 BuiltIn CullDistance"));
    ck_assert(module_contains(1, "3 BuiltIn CullDistance"));
}

START_TEST(sources_with_and_without_per_vertex_block_share_position)
{
    select_vulkan_options();
    link_program(SOURCES(VERT(140, void scale(); void main() { gl_Position = vec4(1); scale(); }),
                         VERT(150, void scale() { gl_Position *= 2.0; })));
    ck_assert(!module_contains(0, "gl_PerVertex"));
    link_program(SOURCES(VERT(150, void scale(); void main() { gl_Position = vec4(1); scale(); }),
                         VERT(140, void scale() { gl_Position *= 2.0; })));
    ck_assert(module_contains(0, "0 BuiltIn Position"));
    expect_link_failure(SOURCES(VERT(140, void main() { gl_Position = vec4(1); }),
                                VERT(450, out gl_PerVertex { vec4 gl_Position; };)),
                        "'gl_PerVertex' must be redeclared in each source that uses a member");
}

START_TEST(attributes_use_bound_then_free_locations)
{
    const struct glspv_location_binding bound[] = {
        {"m", 7, 0}, {"m", 1, 0}, {"wide", 9, 0}, {"absent", 0, 0}};
    select_gl_dialect();
    link_options.attributes = bound;
    link_options.attribute_count = COUNT(bound);
    link_program(SOURCES(VERT(410 compatibility,
        in vec4 unbound, unused; in mat2 m;
        layout(location = 4) in dvec4 wide; layout(location = 5) in vec4 after;
        void main() { gl_Position = gl_Vertex + unbound + vec4(m) + vec4(wide) + after; })));
    ck_assert_int_eq(ENTRY(input, "gl_Vertex")->location, 0);
    ck_assert_int_eq(ENTRY(input, "m")->location, 1);
    ck_assert_int_eq(ENTRY(input, "unbound")->location, 3);
    ck_assert_int_eq(ENTRY(input, "wide")->location, 4);
    ck_assert_int_eq(ENTRY(input, "after")->location, 6);
    ck_assert_int_eq(ENTRY(input, "after")->gl_binding, 5);
    ck_assert_ptr_null(ENTRY(input, "unused"));
}

START_TEST(feedback_captures_named_elements)
{
    const char *const names[] = {"gl_Position", "gl_SkipComponents1", "list[1]", "gl_NextBuffer",
                                 "whole", "Group[1].id"};
    select_gl_dialect();
    gl.remap_depth = true;
    link_options.feedback_varyings = names;
    link_options.feedback_varying_count = COUNT(names);
    link_program(SOURCES(
        VERT(150, out vec2 list[2]; out vec3 whole; out Group { flat int id; } groups[2];
             void main() { gl_Position = vec4(1); list[1] = vec2(2); whole = vec3(3);
                           groups[1].id = 4; }),
        FRAG(150, void main() {})));
    ck_assert_uint_eq(result->reflection->feedback_varying_count, 6);
    ck_assert_int_eq(ENTRY(feedback_varying, "list[1]")->offset, 20);
    ck_assert_int_eq(ENTRY(feedback_varying, "Group[1].id")->offset, 12);
    ck_assert_uint_eq(find_block("gl_FeedbackBuffer_0")->size, 28);
    ck_assert_uint_eq(find_block("gl_FeedbackBuffer_1")->size, 16);
    ck_assert_int_eq(get_feedback_offset(0, "whole"), 0);
    ck_assert_int_eq(get_feedback_offset(0, "gl_Position"), -1); // a copy stores GL's value
    ck_assert_int_eq(get_location(0, "list"), -1);
}

START_TEST(feedback_writes_storage_buffers)
{
    select_gl_dialect();
    gl.feedback_storage = true;
    const struct glspv_reflection *reflection = compile_source(SOURCES(VERT(440,
        layout(xfb_buffer = 1, xfb_offset = 4) out ivec2 v; void main() { v = ivec2(1); })));
    ck_assert(!module_contains(0, "Xfb") && !module_contains(0, "TransformFeedback"));
    ck_assert_uint_eq(reflection->push_constant_size,
                      sizeof(struct glspv_gl_state) + sizeof(struct glspv_gl_feedback_state));
    ck_assert_uint_eq(reflection->buffer_variable_count, 0);
    const struct glspv_block *buffer = find_block("gl_FeedbackBuffer_1");
    ck_assert_int_eq(buffer->kind, GLSPV_BLOCK_FEEDBACK);
    ck_assert_uint_eq(buffer->size, 12);
    ck_assert_int_eq(reflection->descriptors[buffer->descriptor]->type,
                     GLSPV_DESCRIPTOR_STORAGE_BUFFER);

    expect_link_failure(SOURCES(GEOM(440, layout(points) in; layout(points, max_vertices = 1) out;
                        layout(xfb_offset = 0) out float v; void main() { EmitVertex(); })),
           "only a vertex stage can be captured");
}

START_TEST(only_declared_equations_are_blended)
{
    const struct glspv_source *source = SOURCES(FRAG(320 es,
        layout(blend_support_screen) out; layout(blend_support_darken) out;
        layout(location = 0) out mediump vec4 c; void main() { c = vec4(1); }));
    ck_assert_uint_eq(compile_source(source)->descriptor_count, 0);
    select_gl_dialect();
    ck_assert_uint_eq(compile_source(source)->blend_equations, 1 << 1 | 1 << 3);
    ck_assert_int_eq(result->reflection->descriptors[0]->attachment, 0);
    ck_assert(module_contains(0, " NMin ") && !module_contains(0, " Sqrt "));
    gl.native_blend = true;
    ck_assert_uint_eq(compile_source(source)->blend_equations, 1 << 1 | 1 << 3);
    ck_assert_uint_eq(result->reflection->descriptor_count, 0);
}

START_TEST(a_written_depth_is_clamped)
{
    select_gl_dialect();
    compile_source(SOURCES(FRAG(330, in float z; void main() { gl_FragDepth = z; })));
    ck_assert(module_contains(0, " NClamp ") && module_contains(0, "%float_0 %float_1"));
    compile_source(SOURCES(FRAG(330, in float z; void set(out float d) { d = z; }
                         void main() { set(gl_FragDepth); })));
    ck_assert(module_contains(0, " NClamp "));
    compile_source(SOURCES(FRAG(330, out float c; void main() { c = gl_FragDepth; })));
    ck_assert(!module_contains(0, "DepthReplacing"));
}

START_TEST(feedback_qualifiers_keep_an_unread_output)
{
    select_gl_dialect();
    link_program(SOURCES(
        VERT(440, layout(xfb_buffer = 1, xfb_offset = 8, xfb_stride = 32) out vec2 kept;
             void main() { kept = vec2(1); }),
        FRAG(440, void main() {})));
    ck_assert_int_eq(get_feedback_offset(0, "kept"), 8);
    ck_assert_uint_eq(find_block("gl_FeedbackBuffer_1")->size, 32);
}

START_TEST(rejects_mismatched_varyings)
{
    select_gl_dialect();
    expect_link_failure(SOURCES(VERT(110, varying vec3 v; void main() {}),
                   FRAG(110, varying vec4 v; void main() { gl_FragColor = v; })),
           "the fragment stage's input 'v' is vec4, but the vertex stage's output 'v' is vec3");
    ck_assert_str_eq(result->diagnostics[0]->file, "a.frag");
    ck_assert_uint_eq(result->diagnostics[0]->line, 2);
    expect_link_failure(SOURCES(VERT(110, void main() {}),
                   FRAG(110, varying vec4 v; void main() { gl_FragColor = v; })),
           "the fragment stage reads 'v', but the vertex stage has no output of that name");
    expect_link_failure(SOURCES(VERT(410, layout(location = 0) out vec4 v; void main() {}),
                   FRAG(410, layout(location = 1) in vec4 v; out vec4 c; void main() { c = v; })),
           "has no output at its location");
    expect_link_failure(SOURCES(VERT(150, out B { vec4 a; }; void main() {}),
                   FRAG(150, in B { vec3 a; }; void main() {})),
           "input 'B.a' is vec3");
    expect_link_failure(SOURCES(TESC(400, layout(vertices = 1) out; patch out float p; void main() {}),
                   TESE(400, layout(quads) in; in float p[]; void main() {})),
           "is per vertex, but the tessellation control stage's output 'p' is per patch");
    expect_link_failure(SOURCES(VERT(430, void main() {}), COMP(430, void main() {})),
           "a compute stage cannot be linked with a vertex stage");
}

START_TEST(rejects_vulkan_interface_mismatches)
{
    select_vulkan_options();
    expect_link_failure(SOURCES(VERT(450, layout(location = 0) out vec2 a; void main() {}),
                   FRAG(450, layout(location = 0) in vec4 b; void main() {})),
           "input 'b' is vec4, but the vertex stage's output 'a' is vec2");
    expect_link_failure(SOURCES(VERT(450, uniform U { vec4 a; }; void main() {}),
                   FRAG(450, uniform U { vec3 a; }; void main() {})),
           "block 'U' has different members or sizes in the vertex and fragment stages");
}

START_TEST(rejects_mismatched_uniforms)
{
    select_gl_dialect();
    expect_link_failure(SOURCES(VERT(120, uniform int u; void main() {}),
                   FRAG(120, uniform float u; void main() {})),
           "uniform 'u' has different types in the vertex and fragment stages");
    expect_link_failure(SOURCES(VERT(120, uniform int u = 1; void main() {}),
                   FRAG(120, uniform int u = 2; void main() {})),
           "different initializers");
    expect_link_failure(SOURCES(VERT(420, layout(binding = 1) uniform sampler2D s; void main() {}),
                   FRAG(420, layout(binding = 2) uniform sampler2D s; void main() {})),
           "different bindings");
    expect_link_failure(SOURCES(VERT(140, layout(row_major) uniform B { mat4 m; }; void main() {}),
                   FRAG(140, uniform B { mat4 m; }; void main() {})),
           "different layouts");
    expect_link_failure(SOURCES(VERT(430, layout(location = 1) uniform int a[2]; void main() {}),
                   FRAG(430, layout(location = 2) uniform int b; void main() {})),
           "the uniforms 'a' and 'b' have overlapping locations");
}

START_TEST(rejects_invalid_link_options)
{
    const struct glspv_source *sources = SOURCES(
        VERT(130, out vec2 list[2]; void main() {}),
        FRAG(130, out vec4 a, b; void main() {}));
    const char *const names[] = {"list[2]", "list", "list"};
    const struct glspv_location_binding same[] = {{"a", 1, 0}, {"b", 1, 0}};
    select_gl_dialect();
    link_options.feedback_varyings = names;
    link_options.feedback_varying_count = 1;
    expect_link_failure(sources, "'list[2]' is not an output of the vertex stage");
    link_options.feedback_varyings = names + 1;
    link_options.feedback_varying_count = 2;
    expect_link_failure(sources, "'list' is named twice");

    link_options = (struct glspv_link_options){.size = sizeof link_options, .fragment_outputs = same,
                                          .fragment_output_count = COUNT(same)};
    expect_link_failure(sources, "the fragment outputs 'a' and 'b' have overlapping locations");
    gl.state_offset = 4;
    expect_link_failure(sources, "must be a multiple of 16");
    ck_assert_int_eq(result->status, GLSPV_ERROR_OPTIONS);
}
// clang-format on

TCase *create_linking_tests(void)
{
    const TTest *tests[] = {
        vulkan_stages_get_matching_layouts,
        spirv_decorated_builtin_has_no_location,
        vulkan_matches_by_location_and_binding,
        relaxed_stages_share_one_default_block,
        varyings_are_packed_only_at_location_limit,
        a_matrix_shares_no_location,
        an_unwritten_mesh_color_is_arrayed,
        aggregates_are_packed_by_copying,
        per_vertex_blocks_match_across_versions,
        sources_with_and_without_per_vertex_block_share_position,
        attributes_use_bound_then_free_locations,
        feedback_captures_named_elements,
        feedback_qualifiers_keep_an_unread_output,
        a_written_depth_is_clamped,
        feedback_writes_storage_buffers,
        only_declared_equations_are_blended,
        rejects_mismatched_varyings,
        rejects_vulkan_interface_mismatches,
        rejects_mismatched_uniforms,
        rejects_invalid_link_options,
    };
    return create_test_case("linking", tests, COUNT(tests));
}
