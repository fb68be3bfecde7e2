#version 450
// flags: --device-lacks=shaderStorageImageReadWithoutFormat
// error: shaderStorageImageReadWithoutFormat
#extension GL_EXT_shader_image_load_formatted : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(set = 0, binding = 4) uniform iimage2D image;
void main() {
    v[0] = imageLoad(image, ivec2(0)).x; // <- error
}
