/* Converts the numbers of scalars and lists to their arguments' types. */
#ifndef DIECAST_REQUESTS_VALUES_H
#define DIECAST_REQUESTS_VALUES_H

#include "requests/operand.h"

/* Stores an argument that is passed by value in the args struct. */
dc_status dc_store_value(const dc_request *request, int argument, void *args);

/* Converts a list's numbers to the argument's type. The destination need not be aligned. */
dc_status dc_convert_list(const dc_request *request, int argument, void *to);

#endif
