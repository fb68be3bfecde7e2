#version 460
// a vector with an explicit layout has a fixed length
// flags: --target-env=vulkan1.2
// error: length of a vector in a block cannot be a specialization constant
#extension GL_EXT_long_vector : require
layout(constant_id = 0) const uint N = 5;
layout(binding = 0) buffer Io {
    vector<float, N> values; // <- error
};
void main() { values[0] = 1.0; }
