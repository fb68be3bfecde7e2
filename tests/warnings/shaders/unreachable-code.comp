#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Io { int n, m; vec4 v; float f; int values[]; };
const bool IS_DISABLED = true;
int after_return() {
    return 1;
    n = 2; // <- unreachable-code
    n = 3;
}
int configured() {
#if 1
    return 1;
#endif
    return 2;
}
void main() {
    switch (n) { case 0: return; break; case 1: n = 1; }
    if (IS_DISABLED) return;
    while (true) if (n++ > 4) break;
    while (n > 0) {
        if (m > 0) break; else continue;
        n--; // <- unreachable-code
    }
}
