#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Io { int n, m; vec4 v; float f; int values[]; };
void never(out float x) {} // <- unwritten-parameter
void partly(out vec2 x) { x.x = 1.0; } // <- unwritten-parameter
void sometimes(out float x) { if (n > 0) x = 1.0; } // <- unwritten-parameter
void by_component(out vec2 x) { x.x = 1.0; x.y = 2.0; }
void forwarded(out vec2 x) { by_component(x); }
void optional(inout float x) { if (n > 0) x = 1.0; }
bool reports_success(out float x) { if (n > 0) return false; x = 1.0; return true; }
void sets_flag(out bool is_hit, out float x) { is_hit = n > 0; if (is_hit) x = 1.0; }
void main() {}
