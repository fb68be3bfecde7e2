#version 450
// flags: --target-env=vulkan1.2
// has: OpCapability WorkgroupMemoryExplicitLayoutKHR
// count: 2 OpDecorate \S+ Aliased
#extension GL_EXT_shared_memory_block : require
layout(local_size_x = 4) in;
layout(binding = 0) buffer B { uvec4 bits; };
shared AsFloats { float floats[4]; };
shared AsWords { uvec4 words; };
void main() {
    floats[gl_LocalInvocationIndex] = 1.0;
    barrier();
    bits = words;
}
