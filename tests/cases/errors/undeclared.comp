#version 450
// error: 'missing'
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    v[0] = missing; // <- error
}
