#version 460
// flags: --target-env=vulkan1.2
// has: OpTranspose
// has: BuiltIn RayGeometryIndexKHR
#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadInEXT vec3 radiance;
hitAttributeEXT vec3 normal;
void main() {
    radiance = gl_ObjectToWorldEXT * vec4(normal, 0.0) + gl_WorldToObject3x4EXT[0].xyz * gl_HitTEXT;
    radiance += vec3(gl_InstanceCustomIndexEXT + gl_InstanceID, gl_GeometryIndexEXT, gl_PrimitiveID);
}
