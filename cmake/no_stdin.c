// Debian's libjansson.a is compiled for programs: it reaches `stdin` in a way that a shared library
// can't, though only to compare it with json_loadf()'s argument. The libraries never read standard
// input, so they are linked with --wrap=stdin, which sends that reference here.
void *const __wrap_stdin = 0;
