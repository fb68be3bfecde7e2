#version 450
// Vulkan has no Layer built-in in a tessellation control shader
// error: 'gl_Layer' is not available
#extension GL_NV_viewport_array2 : require
layout(vertices = 3) out;
void main() { gl_Layer = gl_InvocationID; } // <- error
