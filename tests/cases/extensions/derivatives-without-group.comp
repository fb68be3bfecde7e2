#version 460
// without a derivative group, GL_NV_compute_shader_derivatives defines derivatives as zero, and
// their arguments are still evaluated
// expect: v[0] = 0 0 3 0
// lacks: OpDPd|OpFwidth|OpImageQueryLod|DerivativeGroup
#extension GL_NV_compute_shader_derivatives : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(set = 0, binding = 5) uniform isampler2D images[2];
void main()
{
    v[0] = int(dFdx(float(v[1])));
    v[1] = int(fwidthFine(vec2(v[2]++)).y);
    v[3] = int(textureQueryLod(images[0], vec2(v[4])).x);
}
