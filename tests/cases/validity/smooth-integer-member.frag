#version 150
// an integer input must be flat, also as a member of a block without an instance name
// flags: --gl
// error: 'u' must be 'flat'
in Inputs { smooth uvec3 u; }; // <- error
out vec4 color;
void main() { color = vec4(u.xyzx); }
