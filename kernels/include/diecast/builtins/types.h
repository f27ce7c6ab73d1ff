/* The one-word codes by which the tables of this folder name types. */
#ifndef DIECAST_BUILTINS_TYPES_H
#define DIECAST_BUILTINS_TYPES_H

#include "diecast/tokens.h"

#define DC_TYPE_bool bool
#define DC_TYPE_char signed char
#define DC_TYPE_uchar unsigned char
#define DC_TYPE_short short
#define DC_TYPE_ushort unsigned short
#define DC_TYPE_int int
#define DC_TYPE_uint unsigned
#define DC_TYPE_ll long long
#define DC_TYPE_ull unsigned long long
#define DC_TYPE_float float
#define DC_TYPE_float2 float2
#define DC_TYPE_double double

/* In C, bool is a macro, and expands on its way through a table. */
#define DC_TYPE__Bool bool

/* The 16-bit type that narrow_table.h is being read for, and its pair. */
#define DC_TYPE_one DC_NAMING(dc_, )
#define DC_TYPE_pair DC_NAMING(dc_, 2)

/* The operands of a row are a, b and c, and all have one type. */
#define DC_OPERANDS_1(type) type a
#define DC_OPERANDS_2(type) type a, type b
#define DC_OPERANDS_3(type) type a, type b, type c
#define DC_EACH_1(apply) apply(a)
#define DC_EACH_2(apply) apply(a), apply(b)
#define DC_EACH_3(apply) apply(a), apply(b), apply(c)

#endif
