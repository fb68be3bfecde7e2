#version 140
// the broadcast of gl_FragColor replaces an unwritten output at the same location
// flags: --gl --gl-frag-color-count=4
// count: 1 Location 1\b
// lacks: %extra Location
out vec4 extra;
void main() { gl_FragColor = vec4(1); }
