for (int i = 0; i < n; i++) {
    y[i] = SIGN * scale * x[i] + (REAL)(bias ? bias->second : 0);
    indices[i] = i;
    *sum += y[i];
}
