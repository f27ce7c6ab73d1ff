typedef struct { float factor; int shift; } scaling;
