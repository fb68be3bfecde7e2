#version 330
// flags: --gl
// has: OpTypeArray %_arr_float_uint_3 %uint_2
// has: OpImageQueryLevels
// has: BuiltIn CullDistance
// has: BuiltIn Layer
#extension GL_ARB_arrays_of_arrays : require
#extension GL_ARB_cull_distance : require
#extension GL_ARB_fragment_layer_viewport : require
#extension GL_ARB_texture_query_levels : require
uniform sampler2D image;
uniform float table[2][3];
out float result;
void main() { result = table[gl_Layer][textureQueryLevels(image)] + gl_CullDistance[0]; }
