#version 310 es
// flags: --gl
// variant: -w
// variant: --strict --gl-api=es
// error: local_size_y is 3 in one declaration
layout(local_size_x = 2) in;
layout(local_size_x = 2, local_size_z = 1) in;
layout(local_size_x = 2, local_size_y = 3) in; // <- error
void main() {}
