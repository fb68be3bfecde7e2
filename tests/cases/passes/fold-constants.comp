#version 450
// constants of every width fold, so the module needs no capability for them
// flags: --passes=promote,fold
// expect: v[32] = -56 65535 1 3 6
// lacks: OpCapability (Int8|Int16|Int64|Float16|Float64)
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    int8_t a = int8_t(100); uint16_t b = 0us; int64_t c = 1l; float16_t h = 1.5hf; double d = 0.75lf;
    v[32] = int(a + a); v[33] = int(b - 1us); v[34] = int((c << 40) >> 40);
    v[35] = int(h + h); v[36] = int(d * 8.0lf);
}
