#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Io { int n, m; vec4 v; float f; int values[]; };
shared float data[4];
void main() {
    for (int i = 0; i <= 4; i++) data[i] = 0.0; // <- array-bounds
    for (int i = 0; i < 4; i++) f += data[i + 1]; // <- array-bounds
    for (int i = 3; i >= 0; i--) f += v[i - 1]; // <- array-bounds
    for (int i = 0; i < 5; i++) for (int k = 0; k < 2; k++) f += data[i]; // <- array-bounds
    for (int i = 0; i < 4; i++) data[i] = 0.0;
    for (int i = 0; i <= 4; i += 3) data[i] = 0.0;
    for (int i = 0; i < 8; i++) if (i < 4) data[i] = 0.0;
    for (int i = 0; i < 8; i++) { if (i == n) break; data[i] = 0.0; }
    for (int i = 0; i < 8; i++) values[i] = 0;
}
