// Lookup of built-in variables, and the tables of built-in block members (GLSL 4.60, 7.1).
#include "frontend/builtins/name_index.h"
#include "frontend/builtins/variable_table_macros.h"

// clang-format off
#define COLOR MEMBER(VEC4, LEGACY), REDECLARES(GLSPV_REDECLARE_INTERPOLATION), LEGACY
#define UNSIZED ARRAY(GLSPV_SIZED_BY_USE), RESIZABLE
#define REDECLARABLE REDECLARES(GLSPV_REDECLARE_UNCHANGED)
#define CLIP_DISTANCE_ENTRY "gl_ClipDistance", MEMBER(FLOAT, CLIP_DISTANCE), UP_TO("MaxClipDistances"), RESIZABLE
#define CULL_DISTANCE_ENTRY "gl_CullDistance", MEMBER(FLOAT, CULL_DISTANCE), UP_TO("MaxCullDistances"), RESIZABLE
#define FIXED_FUNCTION_ENTRIES                                                                        \
    {"gl_TexCoord", MEMBER(VEC4, LEGACY), UP_TO("MaxTextureCoords"), RESIZABLE, LEGACY},           \
    {"gl_FogFragCoord", MEMBER(FLOAT, LEGACY), REDECLARABLE, LEGACY}
#define VERTEX_ENTRIES                                                                                \
    {"gl_Position", MEMBER(VEC4, POSITION), REDECLARABLE, ALWAYS},                                        \
    {"gl_PointSize", MEMBER(FLOAT, POINT_SIZE), REDECLARABLE, ALWAYS},                                    \
    {CLIP_DISTANCE_ENTRY, SINCE(130, 0), WITH(EXT_clip_cull_distance, APPLE_clip_distance)},          \
    {"gl_ClipVertex", MEMBER(VEC4, LEGACY), REDECLARABLE, LEGACY},                                        \
    {"gl_FrontColor", COLOR},                                                                     \
    {"gl_BackColor", COLOR},                                                                      \
    {"gl_FrontSecondaryColor", COLOR},                                                            \
    {"gl_BackSecondaryColor", COLOR},                                                             \
    FIXED_FUNCTION_ENTRIES,                                                                           \
    {CULL_DISTANCE_ENTRY, SINCE(450, 0), WITH(ARB_cull_distance, EXT_clip_cull_distance)}

static const struct glspv_builtin_variable_info vertex[] = {VERTEX_ENTRIES, {0}};

static const struct glspv_builtin_variable_info vertex_input[] = {
    VERTEX_ENTRIES,
    {"gl_SecondaryPositionNV", MEMBER(VEC4, SECONDARY_POSITION), WITH(NV_stereo_view_rendering)},
    {"gl_PositionPerViewNV", MEMBER(VEC4, POSITION_PER_VIEW), UNSIZED, WITH(NVX_multiview_per_view_attributes)},
    {0},
};

static const struct glspv_builtin_variable_info control_output[] = {
    VERTEX_ENTRIES,
    {"gl_ViewportMask", MEMBER(INT, VIEWPORT_MASK), UNSIZED, WITH(NV_viewport_array2)},
    {"gl_SecondaryPositionNV", MEMBER(VEC4, SECONDARY_POSITION), WITH(NV_stereo_view_rendering)},
    {"gl_SecondaryViewportMaskNV", MEMBER(INT, SECONDARY_VIEWPORT_MASK), UNSIZED, WITH(NV_stereo_view_rendering)},
    {"gl_PositionPerViewNV", MEMBER(VEC4, POSITION_PER_VIEW), UNSIZED, WITH(NVX_multiview_per_view_attributes)},
    {"gl_ViewportMaskPerViewNV", MEMBER(INT, VIEWPORT_MASK_PER_VIEW), UNSIZED, WITH(NVX_multiview_per_view_attributes)},
    // Vulkan does not allow these two in a tessellation control shader.
    {"gl_ViewportIndex", MEMBER(INT, VIEWPORT_INDEX), WITH(NV_viewport_array2), ONLY(FOR_OPENGL_SPIRV)},
    {"gl_Layer", MEMBER(INT, LAYER), WITH(NV_viewport_array2), ONLY(FOR_OPENGL_SPIRV)},
    {0},
};

static const struct glspv_builtin_variable_info fragment[] = {
    FIXED_FUNCTION_ENTRIES,
    {"gl_Color", COLOR},
    {"gl_SecondaryColor", COLOR},
    {0},
};

#define PER_VIEW QUALIFIED(GLSPV_PER_VIEW), WITH(NV_mesh_shader)
#define MESH_VERTEX_ENTRIES                                                                           \
    {"gl_Position", MEMBER(VEC4, POSITION), ALWAYS},                                               \
    {"gl_PointSize", MEMBER(FLOAT, POINT_SIZE), ALWAYS},                                           \
    {CLIP_DISTANCE_ENTRY, ALWAYS},                                                                   \
    {CULL_DISTANCE_ENTRY, ALWAYS}
#define MESH_PRIMITIVE_ENTRIES                                                                        \
    {"gl_PrimitiveID", MEMBER(INT, PRIMITIVE_ID), ALWAYS},                                         \
    {"gl_Layer", MEMBER(INT, LAYER), ALWAYS},                                                      \
    {"gl_ViewportIndex", MEMBER(INT, VIEWPORT_INDEX), ALWAYS}

static const struct glspv_builtin_variable_info mesh_vertex[] = {MESH_VERTEX_ENTRIES, {0}};

static const struct glspv_builtin_variable_info mesh_primitive[] = {
    MESH_PRIMITIVE_ENTRIES,
    {"gl_CullPrimitiveEXT", MEMBER(BOOL, CULL_PRIMITIVE), ALWAYS},
    {"gl_PrimitiveShadingRateEXT", MEMBER(INT, PRIMITIVE_SHADING_RATE), WITH(EXT_fragment_shading_rate)},
    {0},
};

static const struct glspv_builtin_variable_info nv_mesh_vertex[] = {
    MESH_VERTEX_ENTRIES,
    {"gl_PositionPerViewNV", MEMBER(VEC4, POSITION_PER_VIEW), PER_VIEW},
    {"gl_ClipDistancePerViewNV", MEMBER(FLOAT, CLIP_DISTANCE_PER_VIEW), UP_TO("MaxClipDistances"), PER_VIEW},
    {"gl_CullDistancePerViewNV", MEMBER(FLOAT, CULL_DISTANCE_PER_VIEW), UP_TO("MaxCullDistances"), PER_VIEW},
    {0},
};

static const struct glspv_builtin_variable_info nv_mesh_primitive[] = {
    MESH_PRIMITIVE_ENTRIES,
    {"gl_ViewportMask", MEMBER(INT, VIEWPORT_MASK), UNSIZED, ALWAYS},
    {"gl_LayerPerViewNV", MEMBER(INT, LAYER_PER_VIEW), PER_VIEW},
    {"gl_ViewportMaskPerViewNV", MEMBER(INT, VIEWPORT_MASK_PER_VIEW), UNSIZED, PER_VIEW},
    {0},
};

#define INPUTS(rows) .storage = GLSPV_STORAGE_INPUT, .members = (rows)
#define OUTPUTS(rows) .storage = GLSPV_STORAGE_OUTPUT, .members = (rows)
#define PER_PRIMITIVE QUALIFIED(GLSPV_PER_PRIMITIVE)

// Where a block without an instance name isn't available, its members are loose variables.
static const struct glspv_builtin_block_info blocks[] = {
    {"gl_PerVertex", "", OUTPUTS(vertex), SINCE(150, 310), IN(VERT | TESE | GEOM)},
    {"gl_PerVertex", "gl_in", INPUTS(vertex_input), ALWAYS, IN(TESC | TESE | GEOM)},
    {"gl_PerVertex", "gl_out", OUTPUTS(control_output), ALWAYS, IN(TESC)},
    {"gl_PerFragment", "", INPUTS(fragment), SINCE(150, 0), IN(FRAG)},
    {"gl_MeshPerVertexEXT", "gl_MeshVerticesEXT", OUTPUTS(mesh_vertex), WITH(EXT_mesh_shader), IN(MESH)},
    {"gl_MeshPerPrimitiveEXT", "gl_MeshPrimitivesEXT", OUTPUTS(mesh_primitive), PER_PRIMITIVE, WITH(EXT_mesh_shader), IN(MESH)},
    {"gl_MeshPerVertexNV", "gl_MeshVerticesNV", OUTPUTS(nv_mesh_vertex), WITH(NV_mesh_shader), IN(MESH)},
    {"gl_MeshPerPrimitiveNV", "gl_MeshPrimitivesNV", OUTPUTS(nv_mesh_primitive), PER_PRIMITIVE, WITH(NV_mesh_shader), IN(MESH)},
};
// clang-format on

const struct glspv_builtin_block_info *glspv_get_builtin_block_info(size_t index)
{
    return index < GLSPV_COUNT(blocks) ? &blocks[index] : nullptr;
}

static const struct glspv_builtin_variable_entries *const tables[] = {
    &glspv_stage_variables, &glspv_builtin_constants, &glspv_builtin_uniforms};

struct glspv_builtin_variable_entries glspv_get_variable_table(size_t index)
{
    return index < GLSPV_COUNT(tables) ? *tables[index] : (struct glspv_builtin_variable_entries){};
}

struct glspv_builtin_variable_entries glspv_find_variables(const char *name)
{
    const struct glspv_name_slot *slot = glspv_find_name_slot(&glspv_variable_index, name);
    return (struct glspv_builtin_variable_entries){
        slot->count ? tables[slot->table]->first + slot->first : nullptr, slot->count};
}
