#version 450
// only the counter and the sum change in the loop, and the branch changes nothing that is read later
// flags: -O
// count: 2 OpPhi
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    int fixed_value = v[1], sum = 0, unread = 0;
    for (int i = 0; i < v[5]; i++) {
        sum += fixed_value;
        unread += sum;
    }
    if (sum > 3) { unread = 1; v[33] = 1; }
    v[32] = sum + fixed_value;
}
