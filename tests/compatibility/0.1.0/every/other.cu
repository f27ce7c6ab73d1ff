static_assert(METHOD == 96, "The hash of a variant covers its string literals too.");
#include "every.cu"
