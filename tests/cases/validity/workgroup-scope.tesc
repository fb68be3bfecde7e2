#version 450
// the workgroup memory scope requires the Vulkan memory model in a control shader
// flags: --target-env=vulkan1.2
// has: OpMemoryModel Logical Vulkan
#extension GL_KHR_memory_scope_semantics : require
layout(vertices = 3) out;
layout(binding = 0) buffer Io { int count; };
void main() { atomicAdd(count, 1, gl_ScopeWorkgroup, 0, 0); }
