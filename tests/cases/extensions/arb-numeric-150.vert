#version 150
// flags: --gl
// has: OpCapability Float64
// has: OpBitCount
// has: PackHalf2x16
// has: OpSelect
#extension GL_ARB_gpu_shader5 : require
#extension GL_ARB_gpu_shader_fp64 : require
#extension GL_ARB_shading_language_packing : require
#extension GL_ARB_vertex_attrib_64bit : require
#extension GL_EXT_shader_integer_mix : require
in dvec2 position;
flat out int bit_count;
void main() {
    bit_count = mix(0, bitCount(packHalf2x16(vec2(position))), position.x > 0.0lf);
    gl_Position = vec4(sqrt(position), 0, 1);
}
