#version 460
// the qualifier passes through operators, from a constructor or a variable
// variant: '-DINDEX=i > 0 ? nonuniformEXT(i) : 0u'
// has: SampledImageArrayNonUniformIndexing
// variant: '-DINDEX=marked + 1u'
// has: SampledImageArrayNonUniformIndexing
// variant: '-DINDEX=min(marked, 3u)'
// has: SampledImageArrayNonUniformIndexing
// variant: '-DINDEX=i + 1u'
// lacks: NonUniform
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform sampler2D images[];
layout(location = 0) flat in int i;
layout(location = 0) out vec4 color;
void main() {
    nonuniformEXT int marked = i;
    color = texture(images[INDEX], vec2(0));
}
