#version 450
// error: 32 is not one of the gl_Scope constants
#extension GL_KHR_memory_scope_semantics : require
shared int total;
void main() { atomicAdd(total, 1, 32, 0, 0); }
