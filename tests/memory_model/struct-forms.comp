#version 450
// modf and frexp store their second results themselves, with the target's flags.
layout(local_size_x = 1) in;
layout(binding = 0) coherent buffer B { float x, whole, fraction; int exponent; };
void main() {
    fraction = modf(x, whole);
    fraction = frexp(x, exponent);
}
