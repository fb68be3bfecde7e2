#version 120
// flags: --gl
// has: BuiltIn InstanceIndex
#extension GL_ARB_draw_instanced : require
void main() { gl_Position = vec4(gl_InstanceIDARB); }
