#version 450
// a product that is whole as a float isn't truncated to the integer below
// expect: v[32] = 7 1728
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    v[32] = int(0.7 * 10.0);
    v[33] = int(1920.0 * 0.9);
}
