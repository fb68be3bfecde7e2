// An operator new with injectable allocation failures. glslang allocates through it.
#include <atomic>
#include <cstdlib>
#include <new>

namespace
{
std::atomic<long> allowed{-1};
}

extern "C" void fail_new_after(long count)
{
    allowed = count;
}

// The sanitizers have an operator new of their own, and the tests of memory don't run under them.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)

void *operator new(std::size_t size)
{
    void *memory = allowed == 0 ? nullptr : std::malloc(size ? size : 1);
    if (!memory)
        throw std::bad_alloc();
    if (allowed > 0)
        allowed--;
    return memory;
}

void operator delete(void *memory) noexcept
{
    std::free(memory);
}

void operator delete(void *memory, std::size_t) noexcept
{
    std::free(memory);
}

#endif
