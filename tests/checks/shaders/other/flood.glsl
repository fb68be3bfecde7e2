uint fetch(int index)
{
    return 1 + io[index];
}
