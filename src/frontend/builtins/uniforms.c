// The built-in uniforms (GLSL 4.60, 7.4), in the order of strcmp(), and the built-in structs.
#include "frontend/builtins/variable_table_macros.h"

// clang-format off
#define UNIFORM(code) .type = (code), .storage = GLSPV_STORAGE_UNIFORM
#define STRUCT(name) .structure = (name), .storage = GLSPV_STORAGE_UNIFORM

static const struct glspv_builtin_variable_info entries[] = {
    {"gl_BackLightModelProduct", STRUCT("gl_LightModelProducts"), LEGACY},
    {"gl_BackLightProduct", STRUCT("gl_LightProducts"), ARRAY_OF("MaxLights"), LEGACY},
    {"gl_BackMaterial", STRUCT("gl_MaterialParameters"), LEGACY},
    {"gl_ClipPlane", UNIFORM(VEC4), ARRAY_OF("MaxClipPlanes"), LEGACY},
    {"gl_DepthRange", STRUCT("gl_DepthRangeParameters"), ALWAYS, ONLY(FOR_OPENGL)},
    {"gl_EyePlaneQ", UNIFORM(VEC4), ARRAY_OF("MaxTextureCoords"), LEGACY},
    {"gl_EyePlaneR", UNIFORM(VEC4), ARRAY_OF("MaxTextureCoords"), LEGACY},
    {"gl_EyePlaneS", UNIFORM(VEC4), ARRAY_OF("MaxTextureCoords"), LEGACY},
    {"gl_EyePlaneT", UNIFORM(VEC4), ARRAY_OF("MaxTextureCoords"), LEGACY},
    {"gl_Fog", STRUCT("gl_FogParameters"), LEGACY},
    {"gl_FrontLightModelProduct", STRUCT("gl_LightModelProducts"), LEGACY},
    {"gl_FrontLightProduct", STRUCT("gl_LightProducts"), ARRAY_OF("MaxLights"), LEGACY},
    {"gl_FrontMaterial", STRUCT("gl_MaterialParameters"), LEGACY},
    {"gl_LightModel", STRUCT("gl_LightModelParameters"), LEGACY},
    {"gl_LightSource", STRUCT("gl_LightSourceParameters"), ARRAY_OF("MaxLights"), LEGACY},
    {"gl_ModelViewMatrix", UNIFORM(MAT(4, 4)), LEGACY},
    {"gl_ModelViewMatrixInverse", UNIFORM(MAT(4, 4)), LEGACY},
    {"gl_ModelViewMatrixInverseTranspose", UNIFORM(MAT(4, 4)), LEGACY},
    {"gl_ModelViewMatrixTranspose", UNIFORM(MAT(4, 4)), LEGACY},
    {"gl_ModelViewProjectionMatrix", UNIFORM(MAT(4, 4)), LEGACY},
    {"gl_ModelViewProjectionMatrixInverse", UNIFORM(MAT(4, 4)), LEGACY},
    {"gl_ModelViewProjectionMatrixInverseTranspose", UNIFORM(MAT(4, 4)), LEGACY},
    {"gl_ModelViewProjectionMatrixTranspose", UNIFORM(MAT(4, 4)), LEGACY},
    {"gl_NormalMatrix", UNIFORM(MAT(3, 3)), LEGACY},
    {"gl_NormalScale", UNIFORM(FLOAT), LEGACY},
    {"gl_NumSamples", UNIFORM(INT), LOWP, SINCE(400, 320), WITH(ARB_sample_shading, OES_sample_variables), IN(FRAG), ONLY(FOR_OPENGL)},
    {"gl_ObjectPlaneQ", UNIFORM(VEC4), ARRAY_OF("MaxTextureCoords"), LEGACY},
    {"gl_ObjectPlaneR", UNIFORM(VEC4), ARRAY_OF("MaxTextureCoords"), LEGACY},
    {"gl_ObjectPlaneS", UNIFORM(VEC4), ARRAY_OF("MaxTextureCoords"), LEGACY},
    {"gl_ObjectPlaneT", UNIFORM(VEC4), ARRAY_OF("MaxTextureCoords"), LEGACY},
    {"gl_Point", STRUCT("gl_PointParameters"), LEGACY},
    {"gl_ProjectionMatrix", UNIFORM(MAT(4, 4)), LEGACY},
    {"gl_ProjectionMatrixInverse", UNIFORM(MAT(4, 4)), LEGACY},
    {"gl_ProjectionMatrixInverseTranspose", UNIFORM(MAT(4, 4)), LEGACY},
    {"gl_ProjectionMatrixTranspose", UNIFORM(MAT(4, 4)), LEGACY},
    {"gl_TextureEnvColor", UNIFORM(VEC4), ARRAY_OF("MaxTextureImageUnits"), LEGACY},
    {"gl_TextureMatrix", UNIFORM(MAT(4, 4)), ARRAY_OF("MaxTextureCoords"), LEGACY},
    {"gl_TextureMatrixInverse", UNIFORM(MAT(4, 4)), ARRAY_OF("MaxTextureCoords"), LEGACY},
    {"gl_TextureMatrixInverseTranspose", UNIFORM(MAT(4, 4)), ARRAY_OF("MaxTextureCoords"), LEGACY},
    {"gl_TextureMatrixTranspose", UNIFORM(MAT(4, 4)), ARRAY_OF("MaxTextureCoords"), LEGACY},
};
// clang-format on

const struct glspv_builtin_variable_entries glspv_builtin_uniforms = {entries,
                                                                      GLSPV_COUNT(entries)};

// clang-format off
#define FOOTPRINT(point) {{point, "anchor"}, {point, "offset"}, {UVEC2, "mask"}, {UINT, "lod"}, {UINT, "granularity"}}

static const struct {
    const char *name;
    struct {
        uint16_t type;
        const char *name;
    } members[13];
} structs[] = {
    {"gl_DepthRangeParameters", {{FLOAT, "near"}, {FLOAT, "far"}, {FLOAT, "diff"}}},
    {"gl_PointParameters", {{FLOAT, "size"}, {FLOAT, "sizeMin"}, {FLOAT, "sizeMax"},
                            {FLOAT, "fadeThresholdSize"}, {FLOAT, "distanceConstantAttenuation"},
                            {FLOAT, "distanceLinearAttenuation"}, {FLOAT, "distanceQuadraticAttenuation"}}},
    {"gl_MaterialParameters", {{VEC4, "emission"}, {VEC4, "ambient"}, {VEC4, "diffuse"},
                               {VEC4, "specular"}, {FLOAT, "shininess"}}},
    {"gl_LightSourceParameters", {{VEC4, "ambient"}, {VEC4, "diffuse"}, {VEC4, "specular"},
                                  {VEC4, "position"}, {VEC4, "halfVector"}, {VEC3, "spotDirection"},
                                  {FLOAT, "spotExponent"}, {FLOAT, "spotCutoff"}, {FLOAT, "spotCosCutoff"},
                                  {FLOAT, "constantAttenuation"}, {FLOAT, "linearAttenuation"},
                                  {FLOAT, "quadraticAttenuation"}}},
    {"gl_LightModelParameters", {{VEC4, "ambient"}}},
    {"gl_LightModelProducts", {{VEC4, "sceneColor"}}},
    {"gl_LightProducts", {{VEC4, "ambient"}, {VEC4, "diffuse"}, {VEC4, "specular"}}},
    {"gl_FogParameters", {{VEC4, "color"}, {FLOAT, "density"}, {FLOAT, "start"}, {FLOAT, "end"}, {FLOAT, "scale"}}},
    {"gl_TextureFootprint2DNV", FOOTPRINT(UVEC2)},
    {"gl_TextureFootprint3DNV", FOOTPRINT(UVEC3)},
};
// clang-format on

const struct glspv_type *glspv_create_builtin_struct_type(struct glspv_context *ctx,
                                                          const char *name)
{
    size_t i = 0;
    while (strcmp(structs[i].name, name) != 0)
        if (++i == GLSPV_COUNT(structs))
            return nullptr;
    struct glspv_type *type = GLSPV_NEW(ctx, struct glspv_type, 1);
    type->kind = GLSPV_TYPE_STRUCT;
    type->name = structs[i].name;
    type->members = GLSPV_NEW(ctx, struct glspv_member, GLSPV_COUNT(structs[i].members));
    for (; structs[i].members[type->count].name; type->count++) {
        struct glspv_member *member = &type->members[type->count];
        member->name = structs[i].members[type->count].name;
        member->type = glspv_decode_type(ctx, structs[i].members[type->count].type);
        member->qualifiers = glspv_make_qualifiers(GLSPV_STORAGE_LOCAL);
        member->qualifiers.precision = GLSPV_PRECISION_HIGH;
    }
    return type;
}
