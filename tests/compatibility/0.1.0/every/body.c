DC_CPU_BODY
{
#include "loop.h"
    return DC_OK;
}
