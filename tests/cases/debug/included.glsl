// Included by lines.comp, which checks the number of the next line but one.
int square(int x) {
    return x * x;
}
