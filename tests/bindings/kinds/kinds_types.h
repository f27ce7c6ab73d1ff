typedef struct {
    float low, high;
} span;

typedef struct {
    int32_t count;
    float weight;
} tag;
