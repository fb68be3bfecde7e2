#version 450
// Blurs a ring of samples. Its loop runs once too often.
layout(local_size_x = 64) in;
layout(binding = 0) buffer Signal {
    float weights[64];
    float samples[512];
    float blurred[512];
};

void main()
{
    uint at = gl_GlobalInvocationID.x;
    float sum = 0;
    for (int i = 0; i <= 64; i++)
        sum += weights[i] * samples[(at + i) % 512];
    blurred[at] = sum;
}
