/* For DIECAST_CHECK: asks the devices in whose memory an array lies. */
#ifndef DIECAST_CORE_RESIDENCE_H
#define DIECAST_CORE_RESIDENCE_H

#include "diecast/generated/family.h"

/* Refuses an array in memory that the call's back end cannot access. */
dc_status dc_check_residence(const dc_call *call, const dc_array *array);

#endif
