#version 450
// each break and continue carries its own values to the loop's exit or step
// expect: v[32] = 16 8 100 3 22 4
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    int sum = 0, i;
    for (i = 0; i < v[20]; i++) {
        if (i == v[8]) break;
        if (i % 2 == 0) continue;
        sum += i;
    }
    v[32] = sum; v[33] = i;
    int found = -1, steps = 0;
    while (true) {
        steps++;
        if (steps == v[9]) { found = 200; break; }
        if (steps < v[3]) { found = 50; continue; }
        found *= 2;
        break;
    }
    v[34] = found; v[35] = steps;
    int k = 0, total = 0;
    do {
        total++;
        if (k == v[1]) continue; // goes to the condition
        total += 6;
    } while (++k < v[4]);
    v[36] = total; v[37] = k;
}
