#version 450
// a loop that only a return leaves keeps its effects
// flags: -O
// expect: v[32] = 36
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main()
{
    for (int i = 0;; i++) {
        if (i == v[4])
            return;
        v[32]++;
    }
}
