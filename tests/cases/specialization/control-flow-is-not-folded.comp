#version 450
// a default value decides no branch, loop bound or selector
// spec: 0 = 1
// spec: 1 = 4
// expect: v[32] = 1 6 40 7 1
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(constant_id = 0) const bool ENABLED = false;
layout(constant_id = 1) const int COUNT = 0;
void main() {
    int taken = 0, sum = 0, chosen = 0, calls = 0;
    if (ENABLED) taken = 1;
    for (int i = 0; i < COUNT; i++) sum += i;
    switch (COUNT) { case 0: chosen = 10; break; case 4: chosen = 40; }
    v[32] = taken; v[33] = sum; v[34] = chosen;
    v[35] = ENABLED ? v[7] : v[8];
    bool both = ENABLED && ++calls > 0;
    v[36] = calls;
}
