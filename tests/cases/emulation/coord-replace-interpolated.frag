#version 450 compatibility
// flags: --gl --gl-coord-replace
// error: 'coord_replace' cannot be combined with interpolating 'gl_TexCoord'
void main() { gl_FragColor = interpolateAtCentroid(gl_TexCoord[0]); }
