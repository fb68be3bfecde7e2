#version 460
// flags: --target-env=vulkan1.3
// has: BuiltIn HitTriangleVertexPositionsKHR
#extension GL_EXT_ray_tracing : require
#extension GL_EXT_ray_tracing_position_fetch : require
layout(location = 0) rayPayloadInEXT vec3 edge;
void main() { edge = gl_HitTriangleVertexPositionsEXT[1] - gl_HitTriangleVertexPositionsEXT[0]; }
