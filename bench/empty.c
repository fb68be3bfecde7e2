// The lower bound for the time of a process.
int main(void)
{
    return 0;
}
