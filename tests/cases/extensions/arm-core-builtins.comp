#version 450
// has: OpCapability CoreBuiltinsARM
// count: 5 BuiltIn (Core|Warp)\w+ARM
#extension GL_ARM_shader_core_builtins : require
layout(binding = 0) buffer Io { uint v[]; };
void main() { v[gl_CoreIDARM * gl_WarpMaxIDARM + gl_WarpIDARM] = gl_CoreCountARM - gl_CoreMaxIDARM; }
