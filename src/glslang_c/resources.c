// glslang's default limits, and their form as text: pairs of a name and a number.
#include "glslang_c/abi.h"
#include "glslang_c/buffer.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { SETTING_COUNT = GLSLANG_LIMIT_COUNT + GLSLANG_CAPABILITY_COUNT };

static const struct glslang_resources defaults = {
    .limits =
        {
            32,    // MaxLights
            6,     // MaxClipPlanes
            32,    // MaxTextureUnits
            32,    // MaxTextureCoords
            64,    // MaxVertexAttribs
            4096,  // MaxVertexUniformComponents
            64,    // MaxVaryingFloats
            32,    // MaxVertexTextureImageUnits
            80,    // MaxCombinedTextureImageUnits
            32,    // MaxTextureImageUnits
            4096,  // MaxFragmentUniformComponents
            32,    // MaxDrawBuffers
            128,   // MaxVertexUniformVectors
            8,     // MaxVaryingVectors
            16,    // MaxFragmentUniformVectors
            16,    // MaxVertexOutputVectors
            15,    // MaxFragmentInputVectors
            -8,    // MinProgramTexelOffset
            7,     // MaxProgramTexelOffset
            8,     // MaxClipDistances
            65535, // MaxComputeWorkGroupCountX
            65535, // MaxComputeWorkGroupCountY
            65535, // MaxComputeWorkGroupCountZ
            1024,  // MaxComputeWorkGroupSizeX
            1024,  // MaxComputeWorkGroupSizeY
            64,    // MaxComputeWorkGroupSizeZ
            1024,  // MaxComputeUniformComponents
            16,    // MaxComputeTextureImageUnits
            8,     // MaxComputeImageUniforms
            8,     // MaxComputeAtomicCounters
            1,     // MaxComputeAtomicCounterBuffers
            60,    // MaxVaryingComponents
            64,    // MaxVertexOutputComponents
            64,    // MaxGeometryInputComponents
            128,   // MaxGeometryOutputComponents
            128,   // MaxFragmentInputComponents
            8,     // MaxImageUnits
            8,     // MaxCombinedImageUnitsAndFragmentOutputs
            8,     // MaxCombinedShaderOutputResources
            0,     // MaxImageSamples
            0,     // MaxVertexImageUniforms
            0,     // MaxTessControlImageUniforms
            0,     // MaxTessEvaluationImageUniforms
            0,     // MaxGeometryImageUniforms
            8,     // MaxFragmentImageUniforms
            8,     // MaxCombinedImageUniforms
            16,    // MaxGeometryTextureImageUnits
            256,   // MaxGeometryOutputVertices
            1024,  // MaxGeometryTotalOutputComponents
            1024,  // MaxGeometryUniformComponents
            64,    // MaxGeometryVaryingComponents
            128,   // MaxTessControlInputComponents
            128,   // MaxTessControlOutputComponents
            16,    // MaxTessControlTextureImageUnits
            1024,  // MaxTessControlUniformComponents
            4096,  // MaxTessControlTotalOutputComponents
            128,   // MaxTessEvaluationInputComponents
            128,   // MaxTessEvaluationOutputComponents
            16,    // MaxTessEvaluationTextureImageUnits
            1024,  // MaxTessEvaluationUniformComponents
            120,   // MaxTessPatchComponents
            32,    // MaxPatchVertices
            64,    // MaxTessGenLevel
            16,    // MaxViewports
            0,     // MaxVertexAtomicCounters
            0,     // MaxTessControlAtomicCounters
            0,     // MaxTessEvaluationAtomicCounters
            0,     // MaxGeometryAtomicCounters
            8,     // MaxFragmentAtomicCounters
            8,     // MaxCombinedAtomicCounters
            1,     // MaxAtomicCounterBindings
            0,     // MaxVertexAtomicCounterBuffers
            0,     // MaxTessControlAtomicCounterBuffers
            0,     // MaxTessEvaluationAtomicCounterBuffers
            0,     // MaxGeometryAtomicCounterBuffers
            1,     // MaxFragmentAtomicCounterBuffers
            1,     // MaxCombinedAtomicCounterBuffers
            16384, // MaxAtomicCounterBufferSize
            4,     // MaxTransformFeedbackBuffers
            64,    // MaxTransformFeedbackInterleavedComponents
            8,     // MaxCullDistances
            8,     // MaxCombinedClipAndCullDistances
            4,     // MaxSamples
            256,   // MaxMeshOutputVerticesNV
            512,   // MaxMeshOutputPrimitivesNV
            32,    // MaxMeshWorkGroupSizeX_NV
            1,     // MaxMeshWorkGroupSizeY_NV
            1,     // MaxMeshWorkGroupSizeZ_NV
            32,    // MaxTaskWorkGroupSizeX_NV
            1,     // MaxTaskWorkGroupSizeY_NV
            1,     // MaxTaskWorkGroupSizeZ_NV
            4,     // MaxMeshViewCountNV
            256,   // MaxMeshOutputVerticesEXT
            256,   // MaxMeshOutputPrimitivesEXT
            128,   // MaxMeshWorkGroupSizeX_EXT
            128,   // MaxMeshWorkGroupSizeY_EXT
            128,   // MaxMeshWorkGroupSizeZ_EXT
            128,   // MaxTaskWorkGroupSizeX_EXT
            128,   // MaxTaskWorkGroupSizeY_EXT
            128,   // MaxTaskWorkGroupSizeZ_EXT
            4,     // MaxMeshViewCountEXT
            1,     // MaxDualSourceDrawBuffersEXT
        },
    .capabilities = {true, true, true, true, true, true, true, true, true},
};

static const char *const capability_names[GLSLANG_CAPABILITY_COUNT] = {
    "nonInductiveForLoops",
    "whileLoops",
    "doWhileLoops",
    "generalUniformIndexing",
    "generalAttributeMatrixVectorIndexing",
    "generalVaryingIndexing",
    "generalSamplerIndexing",
    "generalVariableIndexing",
    "generalConstantMatrixVectorIndexing",
};

static const char *get_setting_name(size_t index)
{
    return index < GLSLANG_LIMIT_COUNT ? glspv_default_resource_limit(index).name
                                       : capability_names[index - GLSLANG_LIMIT_COUNT];
}

// Returns scratch storage for the application to fill in; the adapter never reads it.
struct glslang_resources *glslang_resource(void)
{
    static struct glslang_resources scratch;
    return &scratch;
}

const struct glslang_resources *glslang_default_resource(void)
{
    return &defaults;
}

// The caller frees the returned string.
const char *glslang_default_resource_string(void)
{
    struct buffer text = {};
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        glspv_append_buffer_text(&text, get_setting_name(i));
        glspv_append_buffer_text(&text, " ");
        glspv_append_buffer_number(&text, i < GLSLANG_LIMIT_COUNT
                                              ? defaults.limits[i]
                                              : defaults.capabilities[i - GLSLANG_LIMIT_COUNT]);
        glspv_append_buffer_text(&text, "\n");
    }
    if (text.failed)
        glspv_free_buffer(&text);
    return text.data;
}

static void apply_setting(struct glslang_resources *resources, const char *name, size_t length,
                          long value)
{
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        const char *known_name = get_setting_name(i);
        if (strncmp(known_name, name, length) != 0 || known_name[length])
            continue;
        if (i < GLSLANG_LIMIT_COUNT)
            resources->limits[i] = value > INT_MAX   ? INT_MAX
                                   : value < INT_MIN ? INT_MIN
                                                     : (int)value;
        else
            resources->capabilities[i - GLSLANG_LIMIT_COUNT] = value != 0;
    }
}

// As in glslang, skips an unknown name and stops at a name without a value.
void glslang_decode_resource_limits(struct glslang_resources *resources, char *text)
{
    if (!resources || !text)
        return;
    static const char whitespace[] = " \t\r\n";
    for (;;) {
        const char *name = text + strspn(text, whitespace);
        size_t length = strcspn(name, whitespace);
        long value = strtol(name + length, &text, 10);
        if (text == name + length)
            return;
        apply_setting(resources, name, length, value);
        text += strcspn(text, whitespace);
    }
}
