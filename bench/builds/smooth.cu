DC_KERNEL
{
#include "smooth_body.h"
}
