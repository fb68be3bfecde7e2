#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Io { int n, m; vec4 v; float f; int values[]; };
layout(binding = 0) uniform Parameters { float scale; }; // <- overlapping-bindings
layout(set = 1, binding = 0) uniform sampler2D first;
layout(set = 1, binding = 0) uniform sampler2D second; // <- overlapping-bindings
layout(set = 1, binding = 0) uniform sampler2D unused;
layout(binding = 1) buffer Floats { float floats[]; };
layout(binding = 1) buffer Vectors { vec4 vectors[]; };
layout(binding = 1) buffer Copy { float copy[]; }; // <- overlapping-bindings
layout(binding = 2) uniform sampler2D planes[4];
layout(binding = 2) uniform samplerCube cubes[4];
void main() {
    v = scale * texture(first, v.xy) + texture(second, v.xy) + floats[0] + copy[0] + vectors[0];
    v += texture(planes[0], v.xy) + texture(cubes[1], v.xyz);
}
