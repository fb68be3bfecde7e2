#version 450
// debugPrintfEXT takes a number as its format
// error: no matching function
#extension GL_EXT_debug_printf : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; } io;
void main() { debugPrintfEXT(io.v[1]); } // <- error
