#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Io { int n, m; vec4 v; float f; int values[]; };
struct Light { vec3 color; float range; };
float assigned_global, unassigned_global, initialized_global = 1.0;
void set_global() { assigned_global = 1.0; }
float get_globals() {
    return assigned_global + initialized_global +
        unassigned_global; // <- uninitialized
}
void set_output(out float x) { x = 1.0; }
void read_output(out float x) { x += 1.0; } // <- uninitialized
float get_range(Light light) { return light.range; }
void main() {
    set_global();
    f = get_globals();
    for (int i; i < 4; i++) v[i] = 1.0; // <- uninitialized
    vec4 partial;
    partial.xy = v.xy;
    v.xy = partial.yx;
    v.xy = partial.yz; // <- uninitialized
    Light light;
    light.range = 1.0;
    f = get_range(light);
    v.rgb = light.color; // <- uninitialized
    float output_value, sum, previous, filled[4], empty[4];
    set_output(output_value);
    for (int i = 0; i < empty.length(); i++) {
        if (n > i) sum += output_value; // <- uninitialized
        if (i > 0) f += previous;
        previous = filled[i] = f;
    }
    f = filled[3];
    f = empty[n]; // <- uninitialized
}
