#version 450
// a constructor takes a string literal
// error: from 'string'
#extension GL_EXT_debug_printf : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; } io;
void main() { io.v[32] = int("seven"); } // <- error
