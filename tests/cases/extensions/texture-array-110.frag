#version 110
// flags: --gl
// has: OpTypeImage %float 2D 0 1
#extension GL_EXT_texture_array : require
uniform sampler2DArray layers;
void main() { gl_FragColor = texture2DArray(layers, gl_FragCoord.xyz); }
