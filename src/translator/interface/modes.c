// The stage's execution model and execution modes.
#include "translator/interface/interface.h"

// clang-format off
#define STAGE(group, model, capability) {GLSPV_STAGES_##group, SpvExecutionModel##model, capability, 0, 0, nullptr}
#define MESH(model) {GLSPV_STAGES_WORKGROUP, SpvExecutionModel##model##EXT, SpvCapabilityMeshShadingEXT,\
                     SpvExecutionModel##model##NV, SpvCapabilityMeshShadingNV, "GL_NV_mesh_shader"}
#define RAY(model) {GLSPV_STAGES_RAY, SpvExecutionModel##model##KHR, SpvCapabilityRayTracingKHR,   \
                    SpvExecutionModel##model##NV, SpvCapabilityRayTracingNV, "GL_NV_ray_tracing"}
#define MODE(name) {SpvExecutionMode##name, 0, nullptr, nullptr}
#define MODE_WITH_CAPABILITY(name, capability) {SpvExecutionMode##name, SpvCapability##capability, nullptr, nullptr}
#define LATE_TEST_MODE(name) {SpvExecutionMode##name, 0, "SPV_AMD_shader_early_and_late_fragment_tests",     \
                    "shaderEarlyAndLateFragmentTests"}
// clang-format on

static const struct stage_info {
    enum glspv_stage_group group;
    uint16_t model, capability;
    uint16_t nv_model, nv_capability; // under the extension `nv`
    const char *nv;
} stages[GLSPV_STAGE_COUNT] = {
    [GLSPV_STAGE_VERTEX] = STAGE(VERTEX, Vertex, 0),
    [GLSPV_STAGE_TESS_CONTROL] = STAGE(VERTEX, TessellationControl, SpvCapabilityTessellation),
    [GLSPV_STAGE_TESS_EVALUATION] =
        STAGE(VERTEX, TessellationEvaluation, SpvCapabilityTessellation),
    [GLSPV_STAGE_GEOMETRY] = STAGE(VERTEX, Geometry, SpvCapabilityGeometry),
    [GLSPV_STAGE_FRAGMENT] = STAGE(FRAGMENT, Fragment, 0),
    [GLSPV_STAGE_COMPUTE] = STAGE(WORKGROUP, GLCompute, 0),
    [GLSPV_STAGE_TASK] = MESH(Task),
    [GLSPV_STAGE_MESH] = MESH(Mesh),
    [GLSPV_STAGE_RAY_GENERATION] = RAY(RayGeneration),
    [GLSPV_STAGE_INTERSECTION] = RAY(Intersection),
    [GLSPV_STAGE_ANY_HIT] = RAY(AnyHit),
    [GLSPV_STAGE_CLOSEST_HIT] = RAY(ClosestHit),
    [GLSPV_STAGE_MISS] = RAY(Miss),
    [GLSPV_STAGE_CALLABLE] = RAY(Callable),
};

// The modes without operands. A `mode` of 0 emits none: that number is Invocations, which has an
// operand and so is never in this table.
static const struct {
    uint16_t mode, capability;
    const char *extension, *feature;
} modes[GLSPV_MODE_COUNT] = {
    [GLSPV_MODE_EQUAL_SPACING] = MODE(SpacingEqual),
    [GLSPV_MODE_FRACTIONAL_EVEN_SPACING] = MODE(SpacingFractionalEven),
    [GLSPV_MODE_FRACTIONAL_ODD_SPACING] = MODE(SpacingFractionalOdd),
    [GLSPV_MODE_CW] = MODE(VertexOrderCw),
    [GLSPV_MODE_CCW] = MODE(VertexOrderCcw),
    [GLSPV_MODE_POINT_MODE] = MODE(PointMode),
    [GLSPV_MODE_XFB] = MODE_WITH_CAPABILITY(Xfb, TransformFeedback),
    [GLSPV_MODE_EARLY_FRAGMENT_TESTS] = MODE(EarlyFragmentTests),
    [GLSPV_MODE_EARLY_AND_LATE_FRAGMENT_TESTS] = LATE_TEST_MODE(EarlyAndLateFragmentTestsAMD),
    [GLSPV_MODE_POST_DEPTH_COVERAGE] =
        MODE_WITH_CAPABILITY(PostDepthCoverage, SampleMaskPostDepthCoverage),
    [GLSPV_MODE_DEPTH_GREATER] = MODE(DepthGreater),
    [GLSPV_MODE_DEPTH_LESS] = MODE(DepthLess),
    [GLSPV_MODE_DEPTH_UNCHANGED] = MODE(DepthUnchanged),
    [GLSPV_MODE_STENCIL_UNCHANGED_FRONT] = LATE_TEST_MODE(StencilRefUnchangedFrontAMD),
    [GLSPV_MODE_STENCIL_GREATER_FRONT] = LATE_TEST_MODE(StencilRefGreaterFrontAMD),
    [GLSPV_MODE_STENCIL_LESS_FRONT] = LATE_TEST_MODE(StencilRefLessFrontAMD),
    [GLSPV_MODE_STENCIL_UNCHANGED_BACK] = LATE_TEST_MODE(StencilRefUnchangedBackAMD),
    [GLSPV_MODE_STENCIL_GREATER_BACK] = LATE_TEST_MODE(StencilRefGreaterBackAMD),
    [GLSPV_MODE_STENCIL_LESS_BACK] = LATE_TEST_MODE(StencilRefLessBackAMD),
    [GLSPV_MODE_PIXEL_INTERLOCK_ORDERED] =
        MODE_WITH_CAPABILITY(PixelInterlockOrderedEXT, FragmentShaderPixelInterlockEXT),
    [GLSPV_MODE_PIXEL_INTERLOCK_UNORDERED] =
        MODE_WITH_CAPABILITY(PixelInterlockUnorderedEXT, FragmentShaderPixelInterlockEXT),
    [GLSPV_MODE_SAMPLE_INTERLOCK_ORDERED] =
        MODE_WITH_CAPABILITY(SampleInterlockOrderedEXT, FragmentShaderSampleInterlockEXT),
    [GLSPV_MODE_SAMPLE_INTERLOCK_UNORDERED] =
        MODE_WITH_CAPABILITY(SampleInterlockUnorderedEXT, FragmentShaderSampleInterlockEXT),
    [GLSPV_MODE_SHADING_RATE_INTERLOCK_ORDERED] =
        MODE_WITH_CAPABILITY(ShadingRateInterlockOrderedEXT, FragmentShaderShadingRateInterlockEXT),
    [GLSPV_MODE_SHADING_RATE_INTERLOCK_UNORDERED] = MODE_WITH_CAPABILITY(
        ShadingRateInterlockUnorderedEXT, FragmentShaderShadingRateInterlockEXT),
    [GLSPV_MODE_DERIVATIVE_QUADS] =
        MODE_WITH_CAPABILITY(DerivativeGroupQuadsNV, ComputeDerivativeGroupQuadsNV),
    [GLSPV_MODE_DERIVATIVE_LINEAR] =
        MODE_WITH_CAPABILITY(DerivativeGroupLinearNV, ComputeDerivativeGroupLinearNV),
    [GLSPV_MODE_SUBGROUP_UNIFORM_CONTROL_FLOW] = {SpvExecutionModeSubgroupUniformControlFlowKHR, 0,
                                                  "SPV_KHR_subgroup_uniform_control_flow",
                                                  "shaderSubgroupUniformControlFlow"},
    [GLSPV_MODE_PRIMITIVE_CULLING] = {0, SpvCapabilityRayTraversalPrimitiveCullingKHR, nullptr,
                                      nullptr},
    [GLSPV_MODE_NON_COHERENT_COLOR_READ] =
        MODE_WITH_CAPABILITY(NonCoherentColorAttachmentReadEXT, TileImageColorReadAccessEXT),
    [GLSPV_MODE_NON_COHERENT_DEPTH_READ] =
        MODE_WITH_CAPABILITY(NonCoherentDepthAttachmentReadEXT, TileImageDepthReadAccessEXT),
    [GLSPV_MODE_NON_COHERENT_STENCIL_READ] =
        MODE_WITH_CAPABILITY(NonCoherentStencilAttachmentReadEXT, TileImageStencilReadAccessEXT),
    [GLSPV_MODE_NON_COHERENT_TILE_READ] =
        MODE_WITH_CAPABILITY(NonCoherentTileAttachmentReadQCOM, TileShadingQCOM),
    [GLSPV_MODE_VARIABLE_POINTERS] = {0, SpvCapabilityVariablePointers, nullptr, nullptr},
    [GLSPV_MODE_MAXIMAL_RECONVERGENCE] = {SpvExecutionModeMaximallyReconvergesKHR, 0,
                                          "SPV_KHR_maximal_reconvergence",
                                          "shaderMaximalReconvergence"},
    [GLSPV_MODE_QUAD_DERIVATIVES] = MODE_WITH_CAPABILITY(QuadDerivativesKHR, QuadControlKHR),
    [GLSPV_MODE_FULL_QUADS] = MODE_WITH_CAPABILITY(RequireFullQuadsKHR, QuadControlKHR),
    [GLSPV_MODE_64BIT_INDEXING] =
        MODE_WITH_CAPABILITY(Shader64BitIndexingEXT, Shader64BitIndexingEXT),
};

static const struct {
    uint16_t input, output;
} primitives[GLSPV_PRIMITIVE_COUNT] = {
    [GLSPV_PRIMITIVE_POINTS] = {SpvExecutionModeInputPoints, SpvExecutionModeOutputPoints},
    [GLSPV_PRIMITIVE_LINES] = {SpvExecutionModeInputLines, SpvExecutionModeOutputLinesEXT},
    [GLSPV_PRIMITIVE_LINES_ADJACENCY] = {SpvExecutionModeInputLinesAdjacency, 0},
    [GLSPV_PRIMITIVE_LINE_STRIP] = {0, SpvExecutionModeOutputLineStrip},
    [GLSPV_PRIMITIVE_TRIANGLES] = {SpvExecutionModeTriangles, SpvExecutionModeOutputTrianglesEXT},
    [GLSPV_PRIMITIVE_TRIANGLES_ADJACENCY] = {SpvExecutionModeInputTrianglesAdjacency, 0},
    [GLSPV_PRIMITIVE_TRIANGLE_STRIP] = {0, SpvExecutionModeOutputTriangleStrip},
    [GLSPV_PRIMITIVE_QUADS] = {SpvExecutionModeQuads, 0},
    [GLSPV_PRIMITIVE_ISOLINES] = {SpvExecutionModeIsolines, 0},
};

enum glspv_stage_group glspv_get_stage_group(const struct glspv_translator *translator)
{
    return stages[translator->unit->stage].group;
}

uint32_t glspv_require_execution_model(struct glspv_translator *translator)
{
    const struct stage_info *info = &stages[translator->unit->stage];
    bool nv = info->nv && glspv_is_extension_enabled_in_unit(translator->unit, info->nv);
    glspv_require_capability(translator->builder, SpvCapabilityShader);
    glspv_require_capability(translator->builder, nv ? info->nv_capability : info->capability);
    return nv ? info->nv_model : info->model;
}

bool glspv_has_derivatives(const struct glspv_translator *translator)
{
    return translator->unit->stage == GLSPV_STAGE_FRAGMENT ||
           translator->unit->modes[GLSPV_MODE_DERIVATIVE_QUADS] ||
           translator->unit->modes[GLSPV_MODE_DERIVATIVE_LINEAR];
}

glspv_id glspv_get_workgroup_size(struct glspv_translator *translator)
{
    glspv_id *ids = translator->local_size;
    glspv_id type = glspv_intern_int_type(translator->builder, 32, false);
    for (int axis = 0; axis < 3 && !ids[2]; axis++) {
        uint32_t size = translator->unit->local_size[axis];
        int32_t id = translator->unit->local_size_id[axis];
        ids[axis] = id == GLSPV_UNSET
                        ? glspv_intern_uint(translator->builder, size)
                        : glspv_add_spec_constant(translator->builder, type, size, (uint32_t)id);
    }
    return glspv_intern_composite(translator->builder,
                                  glspv_intern_vector_type(translator->builder, type, 3),
                                  GLSPV_OPS(ids[0], ids[1], ids[2]));
}

static void add_mode(struct glspv_translator *translator, glspv_id entry, uint32_t mode)
{
    if (mode)
        glspv_add_to_section(translator->builder, GLSPV_SECTION_MODES, SpvOpExecutionMode,
                             GLSPV_OPS(entry, GLSPV_LITERAL(mode)));
}

static void add_mode_with_count(struct glspv_translator *translator, glspv_id entry, uint32_t mode,
                                int32_t count)
{
    if (count != GLSPV_UNSET)
        glspv_add_to_section(translator->builder, GLSPV_SECTION_MODES, SpvOpExecutionMode,
                             GLSPV_OPS(entry, GLSPV_LITERAL(mode), GLSPV_LITERAL(count)));
}

// A specializable size uses the WorkgroupSize built-in, which SPIR-V 1.6 deprecates in favor of
// LocalSizeId.
static void emit_local_size(struct glspv_translator *translator, glspv_id entry)
{
    struct glspv_builder *builder = translator->builder;
    const uint32_t *size = translator->unit->local_size;
    glspv_id vector = glspv_get_workgroup_size(translator);
    bool specializable = glspv_is_spec_constant_id(builder, vector);
    if (specializable && builder->version >= GLSPV_SPIRV(6)) {
        glspv_require_vulkan_feature(translator, "maintenance4");
        glspv_add_to_section(builder, GLSPV_SECTION_MODES, SpvOpExecutionModeId,
                             GLSPV_OPS(entry, GLSPV_LITERAL(SpvExecutionModeLocalSizeId),
                                       translator->local_size[0], translator->local_size[1],
                                       translator->local_size[2]));
        return;
    }
    glspv_add_to_section(builder, GLSPV_SECTION_MODES, SpvOpExecutionMode,
                         GLSPV_OPS(entry, GLSPV_LITERAL(SpvExecutionModeLocalSize),
                                   GLSPV_LITERAL(size[0]), GLSPV_LITERAL(size[1]),
                                   GLSPV_LITERAL(size[2])));
    if (specializable) {
        glspv_emit_debug_name(translator, vector, GLSPV_NO_MEMBER, "gl_WorkGroupSize");
        glspv_decorate_builtin(translator, vector, GLSPV_NO_MEMBER, GLSPV_BUILTIN_WORKGROUP_SIZE);
        glspv_keep_alive(builder, vector);
    }
}

static void emit_tile_rate(struct glspv_translator *translator, glspv_id entry)
{
    const uint32_t *rate = translator->unit->tile_rate;
    glspv_require_capability(translator->builder, SpvCapabilityTileShadingQCOM);
    glspv_add_to_section(translator->builder, GLSPV_SECTION_MODES, SpvOpExecutionMode,
                         GLSPV_OPS(entry, GLSPV_LITERAL(SpvExecutionModeTileShadingRateQCOM),
                                   GLSPV_LITERAL(rate[0]), GLSPV_LITERAL(rate[1]),
                                   GLSPV_LITERAL(rate[2])));
}

static void emit_micromap_mode(struct glspv_translator *translator, glspv_id entry)
{
    glspv_id enabled =
        glspv_translate_constant_expression(translator, translator->unit->opacity_micromap);
    glspv_require_capability(translator->builder,
                             SpvCapabilityRayTracingOpacityMicromapExecutionModeKHR);
    glspv_add_to_section(
        translator->builder, GLSPV_SECTION_MODES, SpvOpExecutionModeId,
        GLSPV_OPS(entry, GLSPV_LITERAL(SpvExecutionModeOpacityMicromapIdKHR), enabled));
}

static void emit_fragment_modes(struct glspv_translator *translator, glspv_id entry)
{
    const bool *declared_modes = translator->unit->modes;
    bool upper_left = translator->vulkan || declared_modes[GLSPV_MODE_ORIGIN_UPPER_LEFT];
    add_mode(translator, entry,
             upper_left ? SpvExecutionModeOriginUpperLeft : SpvExecutionModeOriginLowerLeft);
    if (declared_modes[GLSPV_MODE_PIXEL_CENTER_INTEGER] && translator->vulkan)
        glspv_raise_error(translator->ctx, translator->builder->state.loc,
                          "Vulkan does not support 'pixel_center_integer'; compile with --gl");
    if (declared_modes[GLSPV_MODE_PIXEL_CENTER_INTEGER])
        add_mode(translator, entry, SpvExecutionModePixelCenterInteger);
    if (translator->writes_depth)
        add_mode(translator, entry, SpvExecutionModeDepthReplacing);
    if (translator->writes_stencil)
        add_mode(translator, entry, SpvExecutionModeStencilRefReplacingEXT);
}

// The numbers in the comments are Vulkan's RuntimeSpirv VUIDs.
static void require_stage_features(struct glspv_translator *translator)
{
    const struct glspv_unit *unit = translator->unit;
    bool mesh = unit->stage == GLSPV_STAGE_MESH, task = unit->stage == GLSPV_STAGE_TASK;
    if (task)
        glspv_require_vulkan_feature(translator, "taskShader");
    if ((mesh || task) && glspv_has_derivatives(translator)) // 10153
        glspv_require_vulkan_feature(translator, "meshAndTaskShaderDerivatives");
    if (mesh && unit->output_primitive == GLSPV_PRIMITIVE_POINTS &&
        !translator->uses_member[GLSPV_BUILTIN_POINT_SIZE]) // 09218
        glspv_require_vulkan_feature(translator, "maintenance5");
    if (unit->has_wider_output) // 06817
        glspv_require_vulkan_feature(translator, "maintenance4");
}

void glspv_emit_modes(struct glspv_translator *translator, glspv_id entry)
{
    const struct glspv_unit *unit = translator->unit;
    if (unit->stage == GLSPV_STAGE_FRAGMENT)
        emit_fragment_modes(translator, entry);
    if (unit->tile_rate[0])
        emit_tile_rate(translator, entry);
    else if (glspv_get_stage_group(translator) == GLSPV_STAGES_WORKGROUP)
        emit_local_size(translator, entry);
    if (unit->opacity_micromap)
        emit_micromap_mode(translator, entry);
    add_mode(translator, entry, primitives[unit->input_primitive].input);
    add_mode(translator, entry, primitives[unit->output_primitive].output);
    if (unit->stage == GLSPV_STAGE_GEOMETRY)
        add_mode_with_count(translator, entry, SpvExecutionModeInvocations,
                            unit->invocations == GLSPV_UNSET ? 1 : unit->invocations);
    add_mode_with_count(translator, entry, SpvExecutionModeOutputVertices, unit->vertices);
    add_mode_with_count(translator, entry, SpvExecutionModeOutputPrimitivesEXT, unit->primitives);
    for (int mode = 0; mode < GLSPV_MODE_COUNT; mode++) {
        if (!unit->modes[mode])
            continue;
        add_mode(translator, entry, modes[mode].mode);
        glspv_require_capability(translator->builder, modes[mode].capability);
        if (modes[mode].extension)
            glspv_require_spirv_extension(translator->builder, modes[mode].extension);
        if (modes[mode].feature)
            glspv_require_vulkan_feature(translator, modes[mode].feature);
    }
    require_stage_features(translator);
    glspv_emit_intrinsic_modes(translator, entry);
}
