#include "tree/storage.h"

static const char *const storage_keywords[GLSPV_STORAGE_COUNT] = {
    [GLSPV_STORAGE_CONSTANT] = "const",
    [GLSPV_STORAGE_INPUT] = "in",
    [GLSPV_STORAGE_OUTPUT] = "out",
    [GLSPV_STORAGE_UNIFORM] = "uniform",
    [GLSPV_STORAGE_BUFFER] = "buffer",
    [GLSPV_STORAGE_PUSH_CONSTANT] = "layout(push_constant) uniform",
    [GLSPV_STORAGE_SHARED] = "shared",
    [GLSPV_STORAGE_TASK_PAYLOAD] = "taskPayloadSharedEXT",
    [GLSPV_STORAGE_RAY_PAYLOAD] = "rayPayloadEXT",
    [GLSPV_STORAGE_RAY_PAYLOAD_IN] = "rayPayloadInEXT",
    [GLSPV_STORAGE_HIT_ATTRIBUTE] = "hitAttributeEXT",
    [GLSPV_STORAGE_CALLABLE_DATA] = "callableDataEXT",
    [GLSPV_STORAGE_CALLABLE_DATA_IN] = "callableDataInEXT",
    [GLSPV_STORAGE_SHADER_RECORD] = "layout(shaderRecordEXT) buffer",
    [GLSPV_STORAGE_HIT_OBJECT_ATTRIBUTE] = "hitObjectAttributeNV",
    [GLSPV_STORAGE_TILE_IMAGE] = "tileImageEXT",
    [GLSPV_STORAGE_INTRINSIC] = "spirv_storage_class",
    [GLSPV_STORAGE_HIT_OBJECT_ATTRIBUTE_EXT] = "hitObjectAttributeEXT",
    [GLSPV_STORAGE_RESOURCE_HEAP] = "resourceheap",
    [GLSPV_STORAGE_SAMPLER_HEAP] = "samplerheap",
};

const char *glspv_get_storage_keyword(enum glspv_storage storage)
{
    return storage_keywords[storage];
}
