#version 450
// expect: v[0] = 1 0
#extension GL_AMD_gcn_shader : require
#extension GL_ARB_gpu_shader_int64 : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main()
{
    v[0] = int(ballotAMD(v[2] == 2));
    v[1] = int(ballotAMD(v[2] == 3));
}
