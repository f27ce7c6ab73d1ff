DC_REFERENCE
{
    for (int row = 0; row < source_height && row / block_height < height; row++)
        for (int column = 0; column < source_width && column / block_width < width; column++)
            picture[row / block_height * width + column / block_width] +=
                scale * (double)source[row * source_width + column];
}
