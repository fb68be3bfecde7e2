#version 450
// what never reaches the module needs no feature
// flags: --device-lacks=shaderFloat64
// lacks: Float64
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
double uncalled(double x) { return x * x; }
void main() {
    if (false) v[1] = int(uncalled(v[2]));
    v[0] = v[1];
}
