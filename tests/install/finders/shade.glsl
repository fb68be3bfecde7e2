#define SHADE 0.25
