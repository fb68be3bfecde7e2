#version 450
// expect: v[32] = 6 25 4 31 11 22 9 10 6 5 7 107 21
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(set = 0, binding = 4, r32i) uniform iimage2D images[2];
layout(set = 0, binding = 5) uniform isampler2D combined[2];
layout(set = 0, binding = 6) uniform itexture2D textures[2];
layout(set = 0, binding = 7) uniform sampler samplers[2];
int at_centre(isampler2D from, int x, int y) { return textureLod(from, (vec2(x, y) + 0.5) / 4.0, 0.0).x; }
int joined(itexture2D from, sampler by) { return textureLod(isampler2D(from, by), vec2(0.4), 0.0).x; }
void main() {
    v[32] = imageLoad(images[0], ivec2(v[2], v[1])).x;
    v[33] = texelFetch(combined[1], ivec2(v[1], v[2]), 0).x;
    v[34] = textureSize(combined[0], 0).x * imageSize(images[1]).y / 4;
    v[35] = at_centre(combined[1], v[3], v[3]);
    v[36] = texelFetchOffset(combined[0], ivec2(v[1]), 0, ivec2(2, 1)).x;
    v[37] = textureProjLod(combined[1], vec3(1.2, 0.8, v[2]), 0.0).x;
    ivec4 gathered = textureGather(combined[0], vec2(0.5));
    v[38] = gathered.x; v[39] = gathered.y; v[40] = gathered.z; v[41] = gathered.w;
    v[42] = imageAtomicAdd(images[0], ivec2(v[3], v[1]), 100);
    v[43] = imageAtomicExchange(images[0], ivec2(v[3], v[1]), 0);
    v[44] = joined(textures[1], samplers[0]);
}
