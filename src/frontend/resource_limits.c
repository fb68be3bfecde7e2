// The implementation limits' names and defaults, which are those of glslc.
#include "frontend/resource_limits.h"
#include "frontend/builtins/name_index.h"

static const struct {
    char name[44];
    int value;
} defaults[GLSPV_RESOURCE_COUNT] = {
    {"MaxLights", 8},
    {"MaxClipPlanes", 6},
    {"MaxTextureUnits", 2},
    {"MaxTextureCoords", 8},
    {"MaxVertexAttribs", 16},
    {"MaxVertexUniformComponents", 4096},
    {"MaxVaryingFloats", 60},
    {"MaxVertexTextureImageUnits", 16},
    {"MaxCombinedTextureImageUnits", 80},
    {"MaxTextureImageUnits", 16},
    {"MaxFragmentUniformComponents", 1024},
    {"MaxDrawBuffers", 8},
    {"MaxVertexUniformVectors", 256},
    {"MaxVaryingVectors", 15},
    {"MaxFragmentUniformVectors", 256},
    {"MaxVertexOutputVectors", 16},
    {"MaxFragmentInputVectors", 15},
    {"MinProgramTexelOffset", -8},
    {"MaxProgramTexelOffset", 7},
    {"MaxClipDistances", 8},
    {"MaxComputeWorkGroupCountX", 65535},
    {"MaxComputeWorkGroupCountY", 65535},
    {"MaxComputeWorkGroupCountZ", 65535},
    {"MaxComputeWorkGroupSizeX", 1024},
    {"MaxComputeWorkGroupSizeY", 1024},
    {"MaxComputeWorkGroupSizeZ", 64},
    {"MaxComputeUniformComponents", 512},
    {"MaxComputeTextureImageUnits", 16},
    {"MaxComputeImageUniforms", 8},
    {"MaxComputeAtomicCounters", 8},
    {"MaxComputeAtomicCounterBuffers", 1},
    {"MaxVaryingComponents", 60},
    {"MaxVertexOutputComponents", 64},
    {"MaxGeometryInputComponents", 64},
    {"MaxGeometryOutputComponents", 128},
    {"MaxFragmentInputComponents", 128},
    {"MaxImageUnits", 8},
    {"MaxCombinedImageUnitsAndFragmentOutputs", 8},
    {"MaxCombinedShaderOutputResources", 8},
    {"MaxImageSamples", 0},
    {"MaxVertexImageUniforms", 0},
    {"MaxTessControlImageUniforms", 0},
    {"MaxTessEvaluationImageUniforms", 0},
    {"MaxGeometryImageUniforms", 0},
    {"MaxFragmentImageUniforms", 8},
    {"MaxCombinedImageUniforms", 8},
    {"MaxGeometryTextureImageUnits", 16},
    {"MaxGeometryOutputVertices", 256},
    {"MaxGeometryTotalOutputComponents", 1024},
    {"MaxGeometryUniformComponents", 512},
    {"MaxGeometryVaryingComponents", 60},
    {"MaxTessControlInputComponents", 128},
    {"MaxTessControlOutputComponents", 128},
    {"MaxTessControlTextureImageUnits", 16},
    {"MaxTessControlUniformComponents", 1024},
    {"MaxTessControlTotalOutputComponents", 4096},
    {"MaxTessEvaluationInputComponents", 128},
    {"MaxTessEvaluationOutputComponents", 128},
    {"MaxTessEvaluationTextureImageUnits", 16},
    {"MaxTessEvaluationUniformComponents", 1024},
    {"MaxTessPatchComponents", 120},
    {"MaxPatchVertices", 32},
    {"MaxTessGenLevel", 64},
    {"MaxViewports", 16},
    {"MaxVertexAtomicCounters", 0},
    {"MaxTessControlAtomicCounters", 0},
    {"MaxTessEvaluationAtomicCounters", 0},
    {"MaxGeometryAtomicCounters", 0},
    {"MaxFragmentAtomicCounters", 8},
    {"MaxCombinedAtomicCounters", 8},
    {"MaxAtomicCounterBindings", 1},
    {"MaxVertexAtomicCounterBuffers", 0},
    {"MaxTessControlAtomicCounterBuffers", 0},
    {"MaxTessEvaluationAtomicCounterBuffers", 0},
    {"MaxGeometryAtomicCounterBuffers", 0},
    {"MaxFragmentAtomicCounterBuffers", 0},
    {"MaxCombinedAtomicCounterBuffers", 1},
    {"MaxAtomicCounterBufferSize", 32},
    {"MaxTransformFeedbackBuffers", 4},
    {"MaxTransformFeedbackInterleavedComponents", 64},
    {"MaxCullDistances", 8},
    {"MaxCombinedClipAndCullDistances", 8},
    {"MaxSamples", 4},
    {"MaxMeshOutputVerticesNV", 256},
    {"MaxMeshOutputPrimitivesNV", 512},
    {"MaxMeshWorkGroupSizeX_NV", 32},
    {"MaxMeshWorkGroupSizeY_NV", 1},
    {"MaxMeshWorkGroupSizeZ_NV", 1},
    {"MaxTaskWorkGroupSizeX_NV", 32},
    {"MaxTaskWorkGroupSizeY_NV", 1},
    {"MaxTaskWorkGroupSizeZ_NV", 1},
    {"MaxMeshViewCountNV", 4},
    {"MaxMeshOutputVerticesEXT", 256},
    {"MaxMeshOutputPrimitivesEXT", 256},
    {"MaxMeshWorkGroupSizeX_EXT", 128},
    {"MaxMeshWorkGroupSizeY_EXT", 128},
    {"MaxMeshWorkGroupSizeZ_EXT", 128},
    {"MaxTaskWorkGroupSizeX_EXT", 128},
    {"MaxTaskWorkGroupSizeY_EXT", 128},
    {"MaxTaskWorkGroupSizeZ_EXT", 128},
    {"MaxMeshViewCountEXT", 4},
    {"MaxDualSourceDrawBuffersEXT", 1},

    // GL limits that have no GLSL constant. They are enforced only under the `strict` option.
    {"MaxVertexUniformBlocks", 14},
    {"MaxTessControlUniformBlocks", 14},
    {"MaxTessEvaluationUniformBlocks", 14},
    {"MaxGeometryUniformBlocks", 14},
    {"MaxFragmentUniformBlocks", 14},
    {"MaxComputeUniformBlocks", 14},
    {"MaxCombinedUniformBlocks", 84},
    {"MaxUniformBufferBindings", 84},
    {"MaxUniformBlockSize", 65536},
    {"MaxCombinedVertexUniformComponents", 233472},
    {"MaxCombinedTessControlUniformComponents", 233472},
    {"MaxCombinedTessEvaluationUniformComponents", 233472},
    {"MaxCombinedGeometryUniformComponents", 233472},
    {"MaxCombinedFragmentUniformComponents", 233472},
    {"MaxCombinedComputeUniformComponents", 233472},
    {"MaxUniformLocations", 4096},
    {"MaxVertexShaderStorageBlocks", 16},
    {"MaxTessControlShaderStorageBlocks", 16},
    {"MaxTessEvaluationShaderStorageBlocks", 16},
    {"MaxGeometryShaderStorageBlocks", 16},
    {"MaxFragmentShaderStorageBlocks", 16},
    {"MaxComputeShaderStorageBlocks", 16},
    {"MaxCombinedShaderStorageBlocks", 96},
    {"MaxShaderStorageBufferBindings", 96},
    {"MaxShaderStorageBlockSize", 134217728},
    {"MaxComputeSharedMemorySize", 32768},
    {"MaxComputeWorkGroupInvocations", 1024},
    {"MaxGeometryShaderInvocations", 32},
    {"MaxVertexStreams", 4},
    {"MaxTransformFeedbackSeparateAttribs", 4},
    {"MaxTransformFeedbackSeparateComponents", 4},
    {"MaxSubroutines", 256},
    {"MaxSubroutineUniformLocations", 1024},
};

// With glslc's defaults a strict link would reject, for example, any atomic counter in a fragment
// shader. These values are at least the minimums of OpenGL 4.6 and OpenGL ES 3.2, and allow every
// kind of resource in every stage.
// clang-format off
static const struct glspv_resource_limit strict_defaults[] = {
    {"MaxVertexImageUniforms", 8},
    {"MaxTessControlImageUniforms", 8},
    {"MaxTessEvaluationImageUniforms", 8},
    {"MaxGeometryImageUniforms", 8},
    {"MaxVertexAtomicCounters", 1024},
    {"MaxTessControlAtomicCounters", 1024},
    {"MaxTessEvaluationAtomicCounters", 1024},
    {"MaxGeometryAtomicCounters", 1024},
    {"MaxFragmentAtomicCounters", 1024},
    {"MaxComputeAtomicCounters", 1024},
    {"MaxVertexAtomicCounterBuffers", 8},
    {"MaxTessControlAtomicCounterBuffers", 8},
    {"MaxTessEvaluationAtomicCounterBuffers", 8},
    {"MaxGeometryAtomicCounterBuffers", 8},
    {"MaxFragmentAtomicCounterBuffers", 8},
    {"MaxComputeAtomicCounterBuffers", 8},
    {"MaxCombinedImageUniforms", 48},
    {"MaxCombinedAtomicCounters", 6144},
    {"MaxCombinedAtomicCounterBuffers", 48},
    {"MaxAtomicCounterBufferSize", 16384},
    {"MaxCombinedShaderOutputResources", 152},
    {"MaxCombinedImageUnitsAndFragmentOutputs", 152},
    {"MaxCombinedTextureImageUnits", 96},
    {"MaxTessControlUniformComponents", 4096},
    {"MaxTessEvaluationUniformComponents", 4096},
    {"MaxGeometryUniformComponents", 4096},
    {"MaxFragmentUniformComponents", 4096},
    {"MaxComputeUniformComponents", 4096},
    {"MaxVertexUniformVectors", 1024},
    {"MaxFragmentUniformVectors", 1024},
    {"MaxVaryingFloats", 128},
    {"MaxVaryingComponents", 128},
    {"MaxVaryingVectors", 32},
    {"MaxVertexOutputComponents", 128},
    {"MaxVertexOutputVectors", 32},
    {"MaxGeometryInputComponents", 128},
    {"MaxFragmentInputVectors", 32},
};
// clang-format on

// glslang clears a table with an entry for each atomic counter binding.
enum { MAX_COUNTER_BINDINGS = 1 << 16 };

size_t glspv_find_resource_limit_index(const char *name)
{
    const struct glspv_name_slot *slot = glspv_find_name_slot(&glspv_resource_limit_index, name);
    return slot->count ? slot->first : GLSPV_RESOURCE_COUNT;
}

struct glspv_resource_limit glspv_default_resource_limit(size_t index)
{
    if (index >= GLSPV_RESOURCE_COUNT)
        return (struct glspv_resource_limit){nullptr, 0};
    return (struct glspv_resource_limit){defaults[index].name, defaults[index].value};
}

int glspv_get_resource_value(const struct glspv_resources *resources, size_t index)
{
    return resources->is_overridden[index] ? resources->overrides[index] : defaults[index].value;
}

static void set_resource_limit(struct glspv_context *ctx, struct glspv_resources *resources,
                               struct glspv_resource_limit limit)
{
    const char *name = limit.name ? limit.name : "";
    size_t i = glspv_find_resource_limit_index(name);
    if (i == GLSPV_RESOURCE_COUNT)
        glspv_fail_with_status(ctx, GLSPV_ERROR_OPTIONS, "unknown resource limit '%s'", name);
    if (limit.value < 0 && strstr(name, "TexelOffset") == nullptr)
        glspv_fail_with_status(ctx, GLSPV_ERROR_OPTIONS, "resource limit '%s' can't be negative",
                               name);
    bool sizes_table = strcmp(name, "MaxAtomicCounterBindings") == 0;
    resources->is_overridden[i] = true;
    resources->overrides[i] =
        sizes_table && limit.value > MAX_COUNTER_BINDINGS ? MAX_COUNTER_BINDINGS : limit.value;
}

void glspv_load_resource_limits(struct glspv_context *ctx, struct glspv_resources *resources)
{
    memset(resources->is_overridden, false, sizeof resources->is_overridden);
    // glslc allows one atomic counter binding, but every OpenGL driver allows several.
    if (ctx->options.dialect == GLSPV_DIALECT_GL)
        set_resource_limit(ctx, resources,
                           (struct glspv_resource_limit){"MaxAtomicCounterBindings", 16});
    bool strict_gl = ctx->options.dialect == GLSPV_DIALECT_GL && ctx->options.strict;
    for (size_t i = 0; strict_gl && i < GLSPV_COUNT(strict_defaults); i++)
        set_resource_limit(ctx, resources, strict_defaults[i]);
    for (size_t i = 0; i < ctx->options.resource_limit_count; i++)
        set_resource_limit(ctx, resources, ctx->options.resource_limits[i]);
}
