#version 460
// flags: --target-env=vulkan1.3
// has: OpCapability AbortKHR
// has: OpAbortKHR
#extension GL_EXT_abort : require
layout(binding = 0) buffer Io { int v[64]; };
void main() {
    if (v[0] < 0)
        abortEXT("negative index %d", v[0]);
    v[v[0]] = 1;
}
