static int inside(int i, int count) { return i < 0 ? 0 : i < count ? i : count - 1; }

DC_REFERENCE
{
#pragma omp parallel for
    for (int p = 0; p < height * width; p++) {
        double sum = 0;
        for (int dy = -3; dy <= 3; dy++)
            for (int dx = -3; dx <= 3; dx++)
                sum +=
                    (double)weights[(dy + 3) * 7 + dx + 3] *
                    image[inside(p / width + dy, height) * width + inside(p % width + dx, width)];
        result[p] = (float)sum;
    }
}
