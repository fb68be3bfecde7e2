// The valid targets and the action of each layout qualifier (GLSL 4.60, 4.4).
#include "frontend/builtins/layouts.h"
#include "frontend/builtins/name_index.h"
#include "frontend/builtins/table_macros.h"

#include <stddef.h>

// clang-format off
enum {
    DEFAULT = GLSPV_ON_DEFAULT, VARIABLE = GLSPV_ON_VARIABLE, BLOCK = GLSPV_ON_BLOCK,
    MEMBER = GLSPV_ON_MEMBER, ANYWHERE = DEFAULT | VARIABLE | BLOCK | MEMBER,
};

enum {
    INPUT = 1 << GLSPV_STORAGE_INPUT,
    OUTPUT = 1 << GLSPV_STORAGE_OUTPUT,
    UNIFORM = 1 << GLSPV_STORAGE_UNIFORM,
    BUFFER = 1 << GLSPV_STORAGE_BUFFER,
    HEAPS = 1 << GLSPV_STORAGE_RESOURCE_HEAP | 1 << GLSPV_STORAGE_SAMPLER_HEAP,
    MEMORY = UNIFORM | BUFFER | 1 << GLSPV_STORAGE_PUSH_CONSTANT | 1 << GLSPV_STORAGE_SHADER_RECORD |
             1 << GLSPV_STORAGE_SHARED | HEAPS,
    IMAGES = UNIFORM | 1 << GLSPV_STORAGE_PARAMETER | 1 << GLSPV_STORAGE_RESOURCE_HEAP,
    BY_LOCATION = 1 << GLSPV_STORAGE_RAY_PAYLOAD | 1 << GLSPV_STORAGE_RAY_PAYLOAD_IN |
                  1 << GLSPV_STORAGE_CALLABLE_DATA | 1 << GLSPV_STORAGE_CALLABLE_DATA_IN |
                  1 << GLSPV_STORAGE_HIT_OBJECT_ATTRIBUTE | 1 << GLSPV_STORAGE_TILE_IMAGE |
                  1 << GLSPV_STORAGE_INTRINSIC | 1 << GLSPV_STORAGE_HIT_OBJECT_ATTRIBUTE_EXT,
};

enum { SPACING = 1, WINDING, DEPTH, STENCIL_FRONT, STENCIL_BACK, INTERLOCK, DERIVATIVES };
enum { SEPARATE = ARB_separate_shader_objects, ENHANCED = ARB_enhanced_layouts };
enum { PIXEL_LOCAL = ANGLE_shader_pixel_local_storage };

#define DOES(what, with) .action = GLSPV_LAYOUT_##what, .value = (with)
#define ON(where, storage) .targets = (where), .storages = (storage)
#define OF_BUILTIN(name, storage) ON(VARIABLE, storage), .builtin = GLSPV_BUILTIN_##name
#define NUMBER(member) DOES(NUMBER, offsetof(struct glspv_qualifiers, member))
#define COUNT(member) DOES(COUNT, offsetof(struct glspv_unit, member))
#define PACKING(name) DOES(PACKING, GLSPV_PACKING_##name), ON(DEFAULT | BLOCK, MEMORY)
#define OPAQUE_PACKING(name) DOES(PACKING, GLSPV_PACKING_STD140 | GLSPV_USAGE_##name##_LAYOUT << GLSPV_PACKING_FLAGS_SHIFT), ON(DEFAULT | BLOCK, MEMORY)
#define FORMAT(scalar) DOES(FORMAT, GLSPV_##scalar), ON(VARIABLE | MEMBER, IMAGES)
#define PRIMITIVE(name, storage, stages) DOES(PRIMITIVE, GLSPV_PRIMITIVE_##name), ON(DEFAULT, storage), ALWAYS, IN(stages)
#define MODE(name, among) DOES(MODE, GLSPV_MODE_##name), .group = (among)
#define INPUT_MODE(name, among) MODE(name, among), ON(DEFAULT, INPUT)
#define BLEND(bits) DOES(BLEND, bits), ON(DEFAULT, OUTPUT), SINCE(0, 320), WITH(KHR_blend_equation_advanced), IN(FRAG)
#define FORMATS(first_es) SINCE(420, first_es), WITH(ARB_shader_image_load_store, NV_image_formats)
#define PIXEL_LOCAL_FORMATS SINCE(420, 310), WITH(ARB_shader_image_load_store, NV_image_formats, PIXEL_LOCAL)
#define SIZES SINCE(420, 0), WITH(ARB_shader_image_load_store)
#define FEEDBACK SINCE(440, 0), WITH(ENHANCED), IN(VERTEX_STAGES)
#define CONVENTION OF_BUILTIN(FRAG_COORD, INPUT), SINCE(150, 0), WITH(ARB_fragment_coord_conventions)
#define CONSERVATIVE OF_BUILTIN(FRAG_DEPTH, OUTPUT), SINCE(420, 0), WITH(ARB_conservative_depth, EXT_conservative_depth)
#define EARLY_AND_LATE WITH(AMD_shader_early_and_late_fragment_tests), IN(FRAG)
#define BINDLESS(name) DOES(SPECIFIER_FLAG, GLSPV_SPECIFIER_##name), ON(DEFAULT | VARIABLE, UNIFORM), WITH(ARB_bindless_texture)
#define FOR_HEAPS WITH(EXT_descriptor_heap), ONLY(FOR_VULKAN)
#define FOR_HEAP_BLOCKS WITH(EXT_structured_descriptor_heap), ONLY(FOR_VULKAN)
#define FOR_TILES(stages) WITH(QCOM_tile_shading), IN(stages), ONLY(FOR_VULKAN)

// In the order of strcmp().
static const struct glspv_layout_info entries[] = {
    {"align", NUMBER(align), ON(BLOCK | MEMBER, MEMORY), SINCE(440, 0), WITH(ENHANCED)},
    {"align", NUMBER(align), ON(BLOCK | MEMBER, MEMORY), ALWAYS, ONLY(FOR_SPIRV)},
    {"bank", DOES(RESOURCE_VALUE, GLSPV_BANK), ON(BLOCK, UNIFORM), WITH(NV_push_constant_bank)},
    {"binding", NUMBER(binding), ON(VARIABLE | BLOCK, UNIFORM | BUFFER), SINCE(420, 310), WITH(ARB_shading_language_420pack, ARB_shader_atomic_counters, ARB_shader_storage_buffer_object, ARB_shader_image_load_store, PIXEL_LOCAL)},
    {"bindless_image", BINDLESS(BINDLESS_IMAGE)},
    {"bindless_sampler", BINDLESS(BINDLESS_SAMPLER)},
    {"blend_support_all_equations", BLEND(0x7fff)},
    {"blend_support_colorburn", BLEND(1 << 6)},
    {"blend_support_colordodge", BLEND(1 << 5)},
    {"blend_support_darken", BLEND(1 << 3)},
    {"blend_support_difference", BLEND(1 << 9)},
    {"blend_support_exclusion", BLEND(1 << 10)},
    {"blend_support_hardlight", BLEND(1 << 7)},
    {"blend_support_hsl_color", BLEND(1 << 13)},
    {"blend_support_hsl_hue", BLEND(1 << 11)},
    {"blend_support_hsl_luminosity", BLEND(1 << 14)},
    {"blend_support_hsl_saturation", BLEND(1 << 12)},
    {"blend_support_lighten", BLEND(1 << 4)},
    {"blend_support_multiply", BLEND(1 << 0)},
    {"blend_support_overlay", BLEND(1 << 2)},
    {"blend_support_screen", BLEND(1 << 1)},
    {"blend_support_softlight", BLEND(1 << 8)},
    {"bound_image", BINDLESS(BOUND_IMAGE)},
    {"bound_sampler", BINDLESS(BOUND_SAMPLER)},
    {"buffer_reference", DOES(SPECIFIER_FLAG, GLSPV_SPECIFIER_REFERENCE), ON(BLOCK, BUFFER), WITH(EXT_buffer_reference), ONLY(FOR_VULKAN)},
    {"buffer_reference_align", DOES(ALIGNMENT, 0), ON(BLOCK, BUFFER), WITH(EXT_buffer_reference)},
    {"buffer_type", DOES(SPECIFIER_FLAG, GLSPV_SPECIFIER_BUFFER_TYPE), ON(BLOCK, UNIFORM | BUFFER), FOR_HEAP_BLOCKS},
    {"ccw", INPUT_MODE(CCW, WINDING), ALWAYS, IN(TESE)},
    {"column_major", DOES(ORDER, false), ON(DEFAULT | BLOCK | MEMBER, MEMORY), ALWAYS},
    {"component", NUMBER(component), ON(VARIABLE | MEMBER, INPUT | OUTPUT), SINCE(440, 0), WITH(ENHANCED)},
    {"constant_id", NUMBER(constant_id), ON(VARIABLE, 1 << GLSPV_STORAGE_GLOBAL), ALWAYS, ONLY(FOR_SPIRV)},
    {"cw", INPUT_MODE(CW, WINDING), ALWAYS, IN(TESE)},
    {"depth_any", DOES(HINT, GLSPV_MODE_COUNT), .group = DEPTH, CONSERVATIVE},
    {"depth_greater", MODE(DEPTH_GREATER, DEPTH), CONSERVATIVE},
    {"depth_less", MODE(DEPTH_LESS, DEPTH), CONSERVATIVE},
    {"depth_unchanged", MODE(DEPTH_UNCHANGED, DEPTH), CONSERVATIVE},
    {"derivative_group_linearkhr", INPUT_MODE(DERIVATIVE_LINEAR, DERIVATIVES), WITH(KHR_compute_shader_derivatives), IN(WORKGROUP_STAGES)},
    {"derivative_group_linearnv", INPUT_MODE(DERIVATIVE_LINEAR, DERIVATIVES), WITH(NV_compute_shader_derivatives), IN(WORKGROUP_STAGES)},
    {"derivative_group_quadskhr", INPUT_MODE(DERIVATIVE_QUADS, DERIVATIVES), WITH(KHR_compute_shader_derivatives), IN(WORKGROUP_STAGES)},
    {"derivative_group_quadsnv", INPUT_MODE(DERIVATIVE_QUADS, DERIVATIVES), WITH(NV_compute_shader_derivatives), IN(WORKGROUP_STAGES)},
    {"descriptor_heap", DOES(RESOURCE_FLAG, GLSPV_IN_HEAP), ON(VARIABLE | BLOCK, UNIFORM | BUFFER), FOR_HEAPS},
    {"descriptor_size", DOES(RESOURCE_VALUE, GLSPV_DESCRIPTOR_SIZE), ON(MEMBER, HEAPS), FOR_HEAP_BLOCKS},
    {"descriptor_stride", DOES(RESOURCE_VALUE, GLSPV_DESCRIPTOR_STRIDE), ON(VARIABLE | BLOCK, UNIFORM | BUFFER), FOR_HEAPS},
    {"early_and_late_fragment_tests_amd", INPUT_MODE(EARLY_AND_LATE_FRAGMENT_TESTS, 0), EARLY_AND_LATE},
    {"early_fragment_tests", INPUT_MODE(EARLY_FRAGMENT_TESTS, 0), SINCE(420, 310), WITH(ARB_shader_image_load_store), IN(FRAG)},
    {"equal_spacing", INPUT_MODE(EQUAL_SPACING, SPACING), ALWAYS, IN(TESE)},
    {"fractional_even_spacing", INPUT_MODE(FRACTIONAL_EVEN_SPACING, SPACING), ALWAYS, IN(TESE)},
    {"fractional_odd_spacing", INPUT_MODE(FRACTIONAL_ODD_SPACING, SPACING), ALWAYS, IN(TESE)},
    {"full_quads", INPUT_MODE(FULL_QUADS, 0), WITH(EXT_shader_quad_control), IN(FRAG)},
    {"heap_offset", DOES(RESOURCE_VALUE, GLSPV_HEAP_OFFSET), ON(VARIABLE | BLOCK, UNIFORM | BUFFER | HEAPS), FOR_HEAP_BLOCKS},
    {"hitobjectshaderrecordext", DOES(HINT, 0), ON(BLOCK, BUFFER), WITH(EXT_shader_invocation_reorder), IN(RAY_STAGES)},
    {"hitobjectshaderrecordnv", DOES(HINT, 0), ON(BLOCK, BUFFER), WITH(NV_shader_invocation_reorder), IN(RAY_STAGES)},
    {"index", NUMBER(index), ON(VARIABLE, OUTPUT), SINCE(330, 0), WITH(ARB_explicit_attrib_location, SEPARATE, EXT_blend_func_extended), IN(FRAG)},
    {"input_attachment_index", NUMBER(attachment), ON(VARIABLE, UNIFORM), ALWAYS, ONLY(FOR_VULKAN)},
    {"invocations", COUNT(invocations), ON(DEFAULT, INPUT), SINCE(400, 310), WITH(ARB_gpu_shader5), IN(GEOM)},
    {"isolines", PRIMITIVE(ISOLINES, INPUT, TESE)},
    {"line_strip", PRIMITIVE(LINE_STRIP, OUTPUT, GEOM)},
    {"lines", PRIMITIVE(LINES, INPUT, GEOM)},
    {"lines", PRIMITIVE(LINES, OUTPUT, MESH)},
    {"lines_adjacency", PRIMITIVE(LINES_ADJACENCY, INPUT, GEOM)},
    {"local_size_x", DOES(LOCAL_SIZE, 0), ON(DEFAULT, INPUT), SINCE(430, 310), WITH(ARB_compute_shader), IN(WORKGROUP_STAGES)},
    {"local_size_x_id", DOES(LOCAL_SIZE_ID, 0), ON(DEFAULT, INPUT), ALWAYS, IN(WORKGROUP_STAGES), ONLY(FOR_SPIRV)},
    {"local_size_y", DOES(LOCAL_SIZE, 1), ON(DEFAULT, INPUT), SINCE(430, 310), WITH(ARB_compute_shader), IN(WORKGROUP_STAGES)},
    {"local_size_y_id", DOES(LOCAL_SIZE_ID, 1), ON(DEFAULT, INPUT), ALWAYS, IN(WORKGROUP_STAGES), ONLY(FOR_SPIRV)},
    {"local_size_z", DOES(LOCAL_SIZE, 2), ON(DEFAULT, INPUT), SINCE(430, 310), WITH(ARB_compute_shader), IN(WORKGROUP_STAGES)},
    {"local_size_z_id", DOES(LOCAL_SIZE_ID, 2), ON(DEFAULT, INPUT), ALWAYS, IN(WORKGROUP_STAGES), ONLY(FOR_SPIRV)},
    {"location", NUMBER(location), ON(VARIABLE | BLOCK | MEMBER, INPUT), SINCE(330, 300), LENIENT_SINCE(130), WITH(ARB_explicit_attrib_location, SEPARATE, EXT_separate_shader_objects), IN(VERT)},
    {"location", NUMBER(location), ON(VARIABLE | BLOCK | MEMBER, OUTPUT), SINCE(330, 300), LENIENT_SINCE(130), WITH(ARB_explicit_attrib_location, SEPARATE, EXT_separate_shader_objects), IN(FRAG)},
    {"location", NUMBER(location), ON(VARIABLE | BLOCK | MEMBER, INPUT | OUTPUT), SINCE(410, 310), LENIENT_SINCE(140), WITH(SEPARATE, ENHANCED, EXT_separate_shader_objects)},
    {"location", NUMBER(location), ON(VARIABLE | BLOCK | MEMBER, INPUT | OUTPUT), SINCE(110, 0), ONLY(FOR_SPIRV)}, // SPIR-V requires one
    {"location", NUMBER(location), ON(VARIABLE, UNIFORM), SINCE(430, 310), WITH(ARB_explicit_uniform_location)},
    {"location", NUMBER(location), ON(VARIABLE | BLOCK, BY_LOCATION), ALWAYS},
    {"max_primitives", COUNT(primitives), ON(DEFAULT, OUTPUT), ALWAYS, IN(MESH)},
    {"max_vertices", COUNT(vertices), ON(DEFAULT, OUTPUT), ALWAYS, IN(GEOM | MESH)},
    {"member_offset", DOES(RESOURCE_VALUE, GLSPV_MEMBER_OFFSET), ON(BLOCK, UNIFORM), WITH(NV_push_constant_bank)},
    {"non_coherent_attachment_readqcom", INPUT_MODE(NON_COHERENT_TILE_READ, 0), FOR_TILES(FRAG)},
    {"non_coherent_color_attachment_readext", INPUT_MODE(NON_COHERENT_COLOR_READ, 0), WITH(EXT_shader_tile_image), IN(FRAG)},
    {"non_coherent_depth_attachment_readext", INPUT_MODE(NON_COHERENT_DEPTH_READ, 0), WITH(EXT_shader_tile_image), IN(FRAG)},
    {"non_coherent_stencil_attachment_readext", INPUT_MODE(NON_COHERENT_STENCIL_READ, 0), WITH(EXT_shader_tile_image), IN(FRAG)},
    {"noncoherent", DOES(SPECIFIER_FLAG, GLSPV_SPECIFIER_NONCOHERENT), ON(VARIABLE, INPUT | OUTPUT), WITH(EXT_shader_framebuffer_fetch), IN(FRAG)},
    {"num_views", DOES(VIEWS, 0), ON(DEFAULT, INPUT), WITH(OVR_multiview), IN(VERT)},
    {"offset", NUMBER(offset), ON(VARIABLE, UNIFORM), SINCE(420, 310), WITH(ARB_shader_atomic_counters)},
    {"offset", NUMBER(offset), ON(MEMBER, MEMORY), SINCE(440, 0), WITH(ENHANCED)},
    {"offset", NUMBER(offset), ON(MEMBER, MEMORY | INPUT | OUTPUT), ALWAYS, ONLY(FOR_SPIRV)},
    {"origin_upper_left", MODE(ORIGIN_UPPER_LEFT, 0), CONVENTION},
    {"override_coverage", MODE(OVERRIDE_COVERAGE, 0), OF_BUILTIN(SAMPLE_MASK, OUTPUT), WITH(NV_sample_mask_override_coverage)},
    {"packed", OPAQUE_PACKING(PACKED), ALWAYS, ONLY(FOR_OPENGL | FOR_RELAXED_VULKAN)},
    {"passthrough", DOES(FLAG, GLSPV_PASSTHROUGH), ON(VARIABLE | BLOCK | MEMBER, INPUT), WITH(NV_geometry_shader_passthrough), IN(GEOM)},
    {"pixel_center_integer", MODE(PIXEL_CENTER_INTEGER, 0), CONVENTION},
    {"pixel_interlock_ordered", INPUT_MODE(PIXEL_INTERLOCK_ORDERED, INTERLOCK), WITH(ARB_fragment_shader_interlock), IN(FRAG)},
    {"pixel_interlock_unordered", INPUT_MODE(PIXEL_INTERLOCK_UNORDERED, INTERLOCK), WITH(ARB_fragment_shader_interlock), IN(FRAG)},
    {"point_mode", INPUT_MODE(POINT_MODE, 0), ALWAYS, IN(TESE)},
    {"points", PRIMITIVE(POINTS, INPUT | OUTPUT, GEOM)},
    {"points", PRIMITIVE(POINTS, OUTPUT, MESH)},
    {"post_depth_coverage", INPUT_MODE(POST_DEPTH_COVERAGE, 0), WITH(ARB_post_depth_coverage, EXT_post_depth_coverage), IN(FRAG)},
    {"primitive_culling", MODE(PRIMITIVE_CULLING, 0), ON(DEFAULT, 1 << GLSPV_STORAGE_GLOBAL), WITH(EXT_ray_flags_primitive_culling)},
    {"push_constant", DOES(STORAGE, GLSPV_STORAGE_PUSH_CONSTANT), ON(BLOCK, UNIFORM), ALWAYS, ONLY(FOR_VULKAN)},
    {"quad_derivatives", INPUT_MODE(QUAD_DERIVATIVES, 0), WITH(EXT_shader_quad_control), IN(FRAG)},
    {"quads", PRIMITIVE(QUADS, INPUT, TESE)},
    {"r11f_g11f_b10f", FORMAT(FLOAT), FORMATS(0)},
    {"r16", FORMAT(FLOAT), FORMATS(0)},
    {"r16_snorm", FORMAT(FLOAT), FORMATS(0)},
    {"r16f", FORMAT(FLOAT), FORMATS(0)},
    {"r16i", FORMAT(INT), FORMATS(0)},
    {"r16ui", FORMAT(UINT), FORMATS(0)},
    {"r32f", FORMAT(FLOAT), PIXEL_LOCAL_FORMATS},
    {"r32i", FORMAT(INT), PIXEL_LOCAL_FORMATS},
    {"r32ui", FORMAT(UINT), PIXEL_LOCAL_FORMATS},
    {"r64i", FORMAT(INT64), WITH(EXT_shader_image_int64)},
    {"r64ui", FORMAT(UINT64), WITH(EXT_shader_image_int64)},
    {"r8", FORMAT(FLOAT), FORMATS(0)},
    {"r8_snorm", FORMAT(FLOAT), FORMATS(0)},
    {"r8i", FORMAT(INT), FORMATS(0)},
    {"r8ui", FORMAT(UINT), FORMATS(0)},
    {"rg16", FORMAT(FLOAT), FORMATS(0)},
    {"rg16_snorm", FORMAT(FLOAT), FORMATS(0)},
    {"rg16f", FORMAT(FLOAT), FORMATS(0)},
    {"rg16i", FORMAT(INT), FORMATS(0)},
    {"rg16ui", FORMAT(UINT), FORMATS(0)},
    {"rg32f", FORMAT(FLOAT), FORMATS(0)},
    {"rg32i", FORMAT(INT), FORMATS(0)},
    {"rg32ui", FORMAT(UINT), FORMATS(0)},
    {"rg8", FORMAT(FLOAT), FORMATS(0)},
    {"rg8_snorm", FORMAT(FLOAT), FORMATS(0)},
    {"rg8i", FORMAT(INT), FORMATS(0)},
    {"rg8ui", FORMAT(UINT), FORMATS(0)},
    {"rgb10_a2", FORMAT(FLOAT), FORMATS(0)},
    {"rgb10_a2ui", FORMAT(UINT), FORMATS(0)},
    {"rgba16", FORMAT(FLOAT), FORMATS(0)},
    {"rgba16_snorm", FORMAT(FLOAT), FORMATS(0)},
    {"rgba16f", FORMAT(FLOAT), FORMATS(310)},
    {"rgba16i", FORMAT(INT), FORMATS(310)},
    {"rgba16ui", FORMAT(UINT), FORMATS(310)},
    {"rgba32f", FORMAT(FLOAT), FORMATS(310)},
    {"rgba32i", FORMAT(INT), FORMATS(310)},
    {"rgba32ui", FORMAT(UINT), FORMATS(310)},
    {"rgba8", FORMAT(FLOAT), PIXEL_LOCAL_FORMATS},
    {"rgba8_snorm", FORMAT(FLOAT), FORMATS(310)},
    {"rgba8i", FORMAT(INT), PIXEL_LOCAL_FORMATS},
    {"rgba8ui", FORMAT(UINT), PIXEL_LOCAL_FORMATS},
    {"row_major", DOES(ORDER, true), ON(DEFAULT | BLOCK | MEMBER, MEMORY), ALWAYS},
    {"sample_interlock_ordered", INPUT_MODE(SAMPLE_INTERLOCK_ORDERED, INTERLOCK), WITH(ARB_fragment_shader_interlock), IN(FRAG)},
    {"sample_interlock_unordered", INPUT_MODE(SAMPLE_INTERLOCK_UNORDERED, INTERLOCK), WITH(ARB_fragment_shader_interlock), IN(FRAG)},
    {"scalar", PACKING(SCALAR), WITH(EXT_scalar_block_layout), ONLY(FOR_VULKAN)},
    {"secondary_view_offset", NUMBER(secondary_view_offset), ON(VARIABLE | MEMBER, OUTPUT), WITH(NV_stereo_view_rendering), IN(VERTEX_STAGES)},
    {"set", NUMBER(set), ON(VARIABLE | BLOCK, UNIFORM | BUFFER), ALWAYS},
    {"shaderrecordext", DOES(STORAGE, GLSPV_STORAGE_SHADER_RECORD), ON(BLOCK, BUFFER), WITH(EXT_ray_tracing), IN(RAY_STAGES)},
    {"shaderrecordnv", DOES(STORAGE, GLSPV_STORAGE_SHADER_RECORD), ON(BLOCK, BUFFER), WITH(NV_ray_tracing), IN(RAY_STAGES)},
    {"shading_rate_interlock_ordered", INPUT_MODE(SHADING_RATE_INTERLOCK_ORDERED, INTERLOCK), WITH(NV_shading_rate_image), IN(FRAG)},
    {"shading_rate_interlock_unordered", INPUT_MODE(SHADING_RATE_INTERLOCK_UNORDERED, INTERLOCK), WITH(NV_shading_rate_image), IN(FRAG)},
    {"shading_rate_xqcom", DOES(TILE_RATE, 0), ON(DEFAULT, INPUT), FOR_TILES(COMP)},
    {"shading_rate_yqcom", DOES(TILE_RATE, 1), ON(DEFAULT, INPUT), FOR_TILES(COMP)},
    {"shading_rate_zqcom", DOES(TILE_RATE, 2), ON(DEFAULT, INPUT), FOR_TILES(COMP)},
    {"shared", OPAQUE_PACKING(SHARED), ALWAYS, ONLY(FOR_OPENGL | FOR_RELAXED_VULKAN)},
    {"size1x16", DOES(TEXEL_SIZE, 1), ON(VARIABLE, IMAGES), SIZES},
    {"size1x32", DOES(TEXEL_SIZE, 2), ON(VARIABLE, IMAGES), SIZES},
    {"size1x8", DOES(TEXEL_SIZE, 0), ON(VARIABLE, IMAGES), SIZES},
    {"size2x32", DOES(TEXEL_SIZE, 3), ON(VARIABLE, IMAGES), SIZES},
    {"size4x32", DOES(TEXEL_SIZE, 4), ON(VARIABLE, IMAGES), SIZES},
    {"std140", PACKING(STD140), ALWAYS},
    {"std430", PACKING(STD430), SINCE(430, 310), WITH(ARB_shader_storage_buffer_object, EXT_scalar_block_layout)},
    {"stencil_ref_greater_back_amd", MODE(STENCIL_GREATER_BACK, STENCIL_BACK), OF_BUILTIN(FRAG_STENCIL_REF, OUTPUT), EARLY_AND_LATE},
    {"stencil_ref_greater_front_amd", MODE(STENCIL_GREATER_FRONT, STENCIL_FRONT), OF_BUILTIN(FRAG_STENCIL_REF, OUTPUT), EARLY_AND_LATE},
    {"stencil_ref_less_back_amd", MODE(STENCIL_LESS_BACK, STENCIL_BACK), OF_BUILTIN(FRAG_STENCIL_REF, OUTPUT), EARLY_AND_LATE},
    {"stencil_ref_less_front_amd", MODE(STENCIL_LESS_FRONT, STENCIL_FRONT), OF_BUILTIN(FRAG_STENCIL_REF, OUTPUT), EARLY_AND_LATE},
    {"stencil_ref_unchanged_back_amd", MODE(STENCIL_UNCHANGED_BACK, STENCIL_BACK), OF_BUILTIN(FRAG_STENCIL_REF, OUTPUT), EARLY_AND_LATE},
    {"stencil_ref_unchanged_front_amd", MODE(STENCIL_UNCHANGED_FRONT, STENCIL_FRONT), OF_BUILTIN(FRAG_STENCIL_REF, OUTPUT), EARLY_AND_LATE},
    {"stream", NUMBER(stream), ON(ANYWHERE, OUTPUT), SINCE(150, 0), STRICT_SINCE(400, 0), WITH(ARB_gpu_shader5), IN(GEOM)},
    {"tile_attachmentqcom", DOES(RESOURCE_FLAG, GLSPV_IN_TILE), ON(VARIABLE, UNIFORM), FOR_TILES(FRAG | COMP)},
    {"triangle_strip", PRIMITIVE(TRIANGLE_STRIP, OUTPUT, GEOM)},
    {"triangles", PRIMITIVE(TRIANGLES, INPUT, GEOM | TESE)},
    {"triangles", PRIMITIVE(TRIANGLES, OUTPUT, MESH)},
    {"triangles_adjacency", PRIMITIVE(TRIANGLES_ADJACENCY, INPUT, GEOM)},
    {"vertices", COUNT(vertices), ON(DEFAULT, OUTPUT), ALWAYS, IN(TESC)},
    {"viewport_relative", DOES(FLAG, GLSPV_VIEWPORT_RELATIVE), ON(VARIABLE | MEMBER, OUTPUT), WITH(NV_viewport_array2), IN(VERTEX_STAGES)},
    {"xfb_buffer", NUMBER(xfb_buffer), ON(ANYWHERE, OUTPUT), FEEDBACK},
    {"xfb_offset", NUMBER(xfb_offset), ON(VARIABLE | BLOCK | MEMBER, OUTPUT), FEEDBACK},
    {"xfb_stride", NUMBER(xfb_stride), ON(ANYWHERE, OUTPUT), FEEDBACK},
    {"yuv", DOES(SPECIFIER_FLAG, GLSPV_SPECIFIER_YUV), ON(VARIABLE, OUTPUT), WITH(EXT_YUV_target), IN(FRAG), ONLY(FOR_OPENGL)},
};
// clang-format on

struct glspv_layout_entries glspv_find_layouts(const char *name)
{
    if (!name)
        return (struct glspv_layout_entries){entries, GLSPV_COUNT(entries)};
    const struct glspv_name_slot *slot = glspv_find_name_slot(&glspv_layout_index, name);
    return (struct glspv_layout_entries){entries + slot->first, slot->count};
}

bool glspv_is_layout_value_required(enum glspv_layout_action action)
{
    static const bool requires_value[GLSPV_LAYOUT_ACTION_COUNT] = {
        [GLSPV_LAYOUT_NUMBER] = true,        [GLSPV_LAYOUT_ALIGNMENT] = true,
        [GLSPV_LAYOUT_COUNT] = true,         [GLSPV_LAYOUT_LOCAL_SIZE] = true,
        [GLSPV_LAYOUT_LOCAL_SIZE_ID] = true, [GLSPV_LAYOUT_VIEWS] = true,
        [GLSPV_LAYOUT_TILE_RATE] = true,     [GLSPV_LAYOUT_RESOURCE_VALUE] = true,
    };
    return requires_value[action];
}
