#version 450
// spec: 0 = 200
// flags: --target-env=vulkan1.2
// expect: v[32] = -56 200 200 1
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(constant_id = 0) const int A = 1;
const int8_t NARROW = int8_t(A);
const uint8_t UNSIGNED = uint8_t(A);
const int64_t WIDE = int64_t(A) << 32;
void main() {
    v[32] = int(NARROW); v[33] = int(UNSIGNED); v[34] = int(WIDE >> 32); v[35] = int(bool(NARROW));
}
