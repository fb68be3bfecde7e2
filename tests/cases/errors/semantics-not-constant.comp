#version 450
// flags: --target-env=vulkan1.2
// error: (?i)constant
// variant: "-DSEMANTICS=v[1]"
// variant: "-DSEMANTICS=(0,gl_SemanticsRelaxed)"
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    atomicStore(v[32], 1, gl_ScopeWorkgroup, gl_StorageSemanticsBuffer, SEMANTICS); // <- error
}
