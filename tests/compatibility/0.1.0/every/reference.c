DC_REFERENCE
{
#include "loop.h"
}
