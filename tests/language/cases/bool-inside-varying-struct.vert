#version 450
// an output struct that holds a bool is accepted and gives an invalid module
// error: can't contain a 'bool'
struct Flags { float weight; bool lit; };
layout(location = 0) flat out Flags flags; // <- error
void main() { flags = Flags(1.0, gl_VertexIndex > 2); }
