#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Io { int n, m; vec4 v; float f; int values[]; };
uint thread;
void synchronize() { barrier(); } // <- nonuniform-barrier
void synchronize_if_full(bool is_full) {
    if (!is_full) { if (thread > n) return; }
    if (is_full) barrier();
    if (!is_full) barrier(); // <- nonuniform-barrier
}
void main() {
    thread = gl_LocalInvocationIndex;
    if (gl_WorkGroupID.x > n || gl_GlobalInvocationID.y > n) return;
    for (uint stride = 32; stride > 0; stride /= 2) {
        if (thread < stride) values[thread] += values[thread + stride];
        barrier();
    }
    if (thread == 0) { memoryBarrier(); synchronize(); }
    for (uint i = thread; i < n; i += 64) barrier(); // <- nonuniform-barrier
    for (uint i = thread, end = thread + n; i < end; i += 64) barrier();
    uint reused = thread;
    reused = n;
    if (reused > 0) barrier();
    if (gl_GlobalInvocationID.x > n) return;
    barrier(); // <- nonuniform-barrier
}
