#version 460
// flags: --target-env=vulkan1.3
#extension GL_AMDX_multi_level_acceleration_structure : require
#extension GL_EXT_ray_query : require
#extension GL_EXT_ray_tracing : require
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(binding = 1) buffer Result { uvec2 counts; ivec4 ids; mat4x3 transforms[4]; };
void main()
{
    counts.x = gl_HitInstanceLevelAMDX;
    ids.x = getInstanceCustomIndexAtLevelAMDX(2);
    ids.y = getInstanceIdAtLevelAMDX(3);
    transforms[0] = getObjectToWorldAtLevelAMDX(4);
    transforms[1] = getWorldToObjectAtLevelAMDX(5);

    rayQueryEXT query;
    rayQueryInitializeEXT(query, scene, 0, 0xff, vec3(0.0), 0.0, vec3(1.0), 9.0);
    rayQueryProceedEXT(query);
    counts.y = rayQueryGetIntersectionInstanceLevelAMDX(query, true);
    ids.z = rayQueryGetIntersectionInstanceCustomIndexAtLevelAMDX(query, false, 6);
    ids.w = rayQueryGetIntersectionInstanceIdAtLevelAMDX(query, true, 7);
    transforms[2] = rayQueryGetIntersectionObjectToWorldAtLevelAMDX(query, false, 8);
    transforms[3] = rayQueryGetIntersectionWorldToObjectAtLevelAMDX(query, true, 9);
#ifdef STATEMENT
    STATEMENT;
#endif
}
