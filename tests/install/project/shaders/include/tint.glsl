#define TINT vec3(0.25)
