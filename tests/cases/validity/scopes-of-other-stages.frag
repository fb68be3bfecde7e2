#version 450
// a qualifier's scope widens where the stage lacks it, and an explicit scope is an error there
// flags: --target-env=vulkan1.2 --vulkan-memory-model
// variant: -DCODE=a++
// has: OpLoad .* MakePointerVisible\|NonPrivatePointer %uint_5
// lacks: NonPrivatePointer %uint_2
// variant: '-DCODE=atomicAdd(a,1,gl_ScopeWorkgroup,0,0)'
// error: memory scope gl_ScopeWorkgroup is not available in a fragment shader
// variant: '-DCODE=atomicAdd(a,1,gl_ScopeShaderCallEXT,0,0)'
// error: memory scope gl_ScopeShaderCallEXT is not available in a fragment shader
// variant: '-DCODE=atomicAdd(a,1,gl_ScopeSubgroup,0,0)' --target-env=vulkan1.0
// error: requires SPIR-V 1\.3
// variant: '-DCODE=controlBarrier(gl_ScopeWorkgroup,gl_ScopeDevice,0,0)'
// error: execution scope gl_ScopeWorkgroup is not available in a fragment shader
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) buffer Io { workgroupcoherent int a; };
void main() { CODE; } // <- error
