#version 450
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(binding = 0) uniform texture2D images[];
layout(binding = 1) uniform sampler linear;
layout(binding = 2) buffer Material { vec4 tints[4]; } materials[];
layout(push_constant) uniform Parameters { int uniform_index; };
layout(location = 0) flat in int index;
layout(location = 0) out vec4 color;
vec4 get_tint(int i) { return materials[i].tints[0]; } // <- nonuniform-index
void main() {
    color = texture(sampler2D(images[index], linear), vec2(0)); // <- nonuniform-index
    color += texture(sampler2D(images[nonuniformEXT(index)], linear), vec2(0));
    color += texture(nonuniformEXT(sampler2D(images[index], linear)), vec2(0));
    color += materials[uniform_index].tints[index] + get_tint(index);
    color += materials[subgroupBroadcastFirst(index)].tints[0];
    nonuniformEXT int qualified = index;
    int unqualified = nonuniformEXT(index);
    color += materials[qualified + 1].tints[0];
    color += materials[unqualified].tints[0]; // <- nonuniform-index
    for (int i = 0; i < 4; i++) if (i == unqualified) color += materials[unqualified].tints[0];
    for (int i = 0; i < index; i++) color += materials[i].tints[0];
}
