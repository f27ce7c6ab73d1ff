#define MARK 2
#include "staged.cu"
