#version 450
// Vulkan has no Layer built-in in a tessellation control shader, even as an unused member
// error: 'gl_Layer'
#extension GL_NV_viewport_array2 : require
layout(vertices = 3) out;
out gl_PerVertex {
    vec4 gl_Position;
    int gl_Layer; // <- error
} gl_out[];
void main() { gl_out[gl_InvocationID].gl_Position = vec4(1); }
