DC_REFERENCE
{
    for (int y = 0; y < height; y += 2) {
        for (int x = 0; x < width; x += 2) {
            const double total = fmax(*totals++, 0);
            double sum = 0;
            for (int row = y; row < y + 2 && row < height; row++)
                for (int k = row * width + x; k < row * width + x + 2 && k < (row + 1) * width; k++)
                    sum += fmax(picture[k], 0);
            for (int row = y; row < y + 2 && row < height; row++)
                for (int k = row * width + x; k < row * width + x + 2 && k < (row + 1) * width; k++)
                    picture[k] = picture[k] > 0 ? total * picture[k] / sum : 0;
        }
    }
}
