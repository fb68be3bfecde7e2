#version 300 es
// flags: --gl --strict
// has: OpImageQueryLod
#extension GL_EXT_texture_query_lod : require
uniform sampler2D image;
out highp vec2 levels;
void main() { levels = textureQueryLOD(image, gl_FragCoord.xy); }
