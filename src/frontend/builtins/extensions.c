// Extension availability, and the extensions that each one implies.
#include "frontend/builtins/extensions.h"

#include <stdlib.h>

enum {
    OPENGL_ONLY = 1 << 0,       // Vulkan removes its features, so only the GL dialect has it
    NO_MACRO = 1 << 1,          // as in glslc, no predefined macro except in the GL dialect
    NO_MACRO_IN_ES = 1 << 2,    // as in glslc, a predefined macro only in desktop GLSL
    NOT_IN_GLSLANG_13 = 1 << 4, // no predefined macro when glslang 13 is the parser
    SPIRV_1_4 = 1 << 5,
    VULKAN_ONLY = 1 << 6,    // accepted but ignored in the GL dialect
    NO_MACRO_IN_GL = 1 << 7, // its macro would select a code path that few devices support
    EXACT_PROFILE = 1 << 8,  // #extension rejects it in a language where it is not applicable
    SPIRV_1_3 = 1 << 9,
    NOT_IN_GLSLANG = EXACT_PROFILE | NO_MACRO | NOT_IN_GLSLANG_13,
};

static const struct extension {
    const char *spelling; // "GL_" and the enumerator
    uint16_t desktop, es, traits;
} extensions[GLSPV_EXTENSION_COUNT] = {
#define EXTENSION(name, desktop, es, traits) [name] = {"GL_" #name, desktop, es, traits},
#include "frontend/builtins/extension_list.h"
#undef EXTENSION
};

// The first extension implies the second. The other tables list only the second.
static const uint16_t implications[][2] = {
    {AMD_conservative_depth, ARB_conservative_depth},
    {AMD_gpu_shader_int64, ARB_gpu_shader_int64},
    {AMD_shader_stencil_export, ARB_shader_stencil_export},
    {AMD_vertex_shader_layer, ARB_shader_viewport_layer_array},
    {AMD_vertex_shader_viewport_index, ARB_shader_viewport_layer_array},
    {ANDROID_extension_pack_es31a, EXT_geometry_shader},
    {ANDROID_extension_pack_es31a, EXT_gpu_shader5},
    {ANDROID_extension_pack_es31a, EXT_primitive_bounding_box},
    {ANDROID_extension_pack_es31a, EXT_tessellation_shader},
    {ANDROID_extension_pack_es31a, EXT_texture_buffer},
    {ANDROID_extension_pack_es31a, EXT_texture_cube_map_array},
    {ANDROID_extension_pack_es31a, KHR_blend_equation_advanced},
    {ANDROID_extension_pack_es31a, OES_sample_variables},
    {ANDROID_extension_pack_es31a, OES_shader_image_atomic},
    {ANDROID_extension_pack_es31a, OES_shader_multisample_interpolation},
    {ANDROID_extension_pack_es31a, OES_texture_storage_multisample_2d_array},
    {ANGLE_base_vertex_base_instance_shader_builtin, ANGLE_base_vertex_base_instance},
    {ANGLE_clip_cull_distance, EXT_clip_cull_distance},
    {EXT_buffer_reference2, EXT_buffer_reference},
    {EXT_buffer_reference_uvec2, EXT_buffer_reference},
    {EXT_geometry_point_size, OES_geometry_point_size},
    {EXT_geometry_shader, OES_geometry_shader},
    {EXT_geometry_shader4, ARB_geometry_shader4},
    {EXT_gpu_shader5, OES_gpu_shader5},
    {EXT_shader_explicit_arithmetic_types, EXT_shader_explicit_arithmetic_types_float16},
    {EXT_shader_explicit_arithmetic_types, EXT_shader_explicit_arithmetic_types_float32},
    {EXT_shader_explicit_arithmetic_types, EXT_shader_explicit_arithmetic_types_float64},
    {EXT_shader_explicit_arithmetic_types, EXT_shader_explicit_arithmetic_types_int16},
    {EXT_shader_explicit_arithmetic_types, EXT_shader_explicit_arithmetic_types_int32},
    {EXT_shader_explicit_arithmetic_types, EXT_shader_explicit_arithmetic_types_int64},
    {EXT_shader_explicit_arithmetic_types, EXT_shader_explicit_arithmetic_types_int8},
    {EXT_shader_framebuffer_fetch_non_coherent, EXT_shader_framebuffer_fetch},
    {EXT_shader_image_load_store, ARB_shader_image_load_store},
    {EXT_shader_io_blocks, OES_shader_io_blocks},
    {EXT_shader_subgroup_extended_types_float16, EXT_shader_explicit_arithmetic_types_float16},
    {EXT_shader_subgroup_extended_types_int16, EXT_shader_explicit_arithmetic_types_int16},
    {EXT_shader_subgroup_extended_types_int64, EXT_shader_explicit_arithmetic_types_int64},
    {EXT_shader_subgroup_extended_types_int8, EXT_shader_explicit_arithmetic_types_int8},
    {EXT_tessellation_point_size, OES_tessellation_point_size},
    {EXT_tessellation_shader, OES_tessellation_shader},
    {EXT_texture_buffer, OES_texture_buffer},
    {EXT_texture_cube_map_array, OES_texture_cube_map_array},
    {KHR_shader_subgroup_arithmetic, KHR_shader_subgroup_basic},
    {KHR_shader_subgroup_ballot, KHR_shader_subgroup_basic},
    {KHR_shader_subgroup_clustered, KHR_shader_subgroup_basic},
    {KHR_shader_subgroup_quad, KHR_shader_subgroup_basic},
    {KHR_shader_subgroup_rotate, KHR_shader_subgroup_basic},
    {KHR_shader_subgroup_shuffle, KHR_shader_subgroup_basic},
    {KHR_shader_subgroup_shuffle_relative, KHR_shader_subgroup_basic},
    {KHR_shader_subgroup_vote, KHR_shader_subgroup_basic},
    {NV_cooperative_matrix2, KHR_cooperative_matrix},
    {NV_cooperative_matrix_decode_vector, NV_cooperative_matrix2},
    {NV_gpu_shader5, ARB_gpu_shader5},
    {NV_integer_cooperative_matrix, NV_cooperative_matrix},
    {NV_shader_framebuffer_fetch, EXT_shader_framebuffer_fetch},
    {NV_shader_subgroup_partitioned, KHR_shader_subgroup_basic},
    {OES_geometry_shader, OES_shader_io_blocks},
    {OES_tessellation_shader, OES_shader_io_blocks},
    {OVR_multiview2, OVR_multiview},
};

static const char *get_unprefixed_name(const struct extension *extension)
{
    const char *name = extension->spelling + strlen("GL_");
    return name + (*name == '_');
}

static int compare_name(const void *name, const void *extension)
{
    return strcmp(name, get_unprefixed_name(extension));
}

enum glspv_extension glspv_look_up_extension(const char *name)
{
    if (strncmp(name, "GL_", 3) != 0)
        return GLSPV_NO_EXTENSION;
    const struct extension *info =
        bsearch(name + 3, extensions + 1, GLSPV_EXTENSION_COUNT - 1, sizeof *info, compare_name);
    return info ? (enum glspv_extension)(info - extensions) : GLSPV_NO_EXTENSION;
}

enum glspv_extension glspv_find_extension(const char *name, const struct glspv_language *language)
{
    enum glspv_extension extension = glspv_look_up_extension(name);
    uint32_t traits = extensions[extension].traits;
    bool exact = language->strict || language->supported_extensions;
    if ((traits & OPENGL_ONLY && language->rules != GLSPV_RULES_GL) ||
        ((traits & (OPENGL_ONLY | EXACT_PROFILE) || exact) &&
         !glspv_is_extension_applicable(extension, language)) ||

        (language->supported_extensions && !language->supported_extensions[extension]))
        return GLSPV_NO_EXTENSION;
    return extension;
}

const char *glspv_get_extension_name(enum glspv_extension extension)
{
    return extension == _3DL_array_objects ? "GL_3DL_array_objects"
                                           : extensions[extension].spelling;
}

bool glspv_is_extension_applicable(enum glspv_extension extension,
                                   const struct glspv_language *language)
{
    const struct extension *info = &extensions[extension];
    int first = language->profile == GLSPV_PROFILE_ES ? info->es : info->desktop;
    // A desktop extension requires an OpenGL version, not a GLSL version, so drivers allow it in
    // any shader.
    bool any_version = !language->strict ||
                       (language->rules == GLSPV_RULES_GL && language->profile != GLSPV_PROFILE_ES);
    return first && (language->version >= first || any_version) &&
           !(info->traits & VULKAN_ONLY && language->rules == GLSPV_RULES_GL);
}

bool glspv_has_extension_macro(enum glspv_extension extension,
                               const struct glspv_language *language)
{
    uint32_t hidden = (language->rules != GLSPV_RULES_GL ? NO_MACRO : NO_MACRO_IN_GL) |
                      (language->profile == GLSPV_PROFILE_ES ? NO_MACRO_IN_ES : 0) |
                      (language->for_glslang ? NOT_IN_GLSLANG_13 | OPENGL_ONLY : 0);
    if (language->supported_extensions)
        hidden &= ~(uint32_t)NO_MACRO_IN_ES;
    return !(extensions[extension].traits & hidden) &&
           glspv_is_extension_applicable(extension, language);
}

uint32_t glspv_get_extension_spirv_version(enum glspv_extension extension)
{
    uint32_t traits = extensions[extension].traits;
    return GLSPV_SPIRV(traits & SPIRV_1_4 ? 4 : traits & SPIRV_1_3 ? 3 : 0);
}

enum glspv_extension glspv_get_implied_extension(enum glspv_extension extension, uint32_t n)
{
    for (size_t i = 0; i < GLSPV_COUNT(implications); i++)
        if (implications[i][0] == extension && !n--)
            return implications[i][1];
    return GLSPV_NO_EXTENSION;
}
