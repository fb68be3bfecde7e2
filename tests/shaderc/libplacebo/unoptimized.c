// Preloaded, this keeps libshaderc's optimizer off. The optimizer changes how some results round,
// and error diffusion spreads that over the image.
void shaderc_compile_options_set_optimization_level(void *options, int level)
{
    (void)options, (void)level;
}
