/* The operands of wgmma's asm for each N. A thread has N / 2 sums, which are the operands from 6
 * on. Each row adds four of them to the row before. The first sum differs, since no comma precedes
 * it. */
#ifndef DIECAST_PRIMITIVES_WGMMA_TABLE_H
#define DIECAST_PRIMITIVES_WGMMA_TABLE_H

#define DC_SUMS_8(X, c) X(c, 7) X(c, 8) X(c, 9)
#define DC_SUMS_16(X, c) DC_SUMS_8(X, c) X(c, 10) X(c, 11) X(c, 12) X(c, 13)
#define DC_SUMS_24(X, c) DC_SUMS_16(X, c) X(c, 14) X(c, 15) X(c, 16) X(c, 17)
#define DC_SUMS_32(X, c) DC_SUMS_24(X, c) X(c, 18) X(c, 19) X(c, 20) X(c, 21)
#define DC_SUMS_40(X, c) DC_SUMS_32(X, c) X(c, 22) X(c, 23) X(c, 24) X(c, 25)
#define DC_SUMS_48(X, c) DC_SUMS_40(X, c) X(c, 26) X(c, 27) X(c, 28) X(c, 29)
#define DC_SUMS_56(X, c) DC_SUMS_48(X, c) X(c, 30) X(c, 31) X(c, 32) X(c, 33)
#define DC_SUMS_64(X, c) DC_SUMS_56(X, c) X(c, 34) X(c, 35) X(c, 36) X(c, 37)
#define DC_SUMS_72(X, c) DC_SUMS_64(X, c) X(c, 38) X(c, 39) X(c, 40) X(c, 41)
#define DC_SUMS_80(X, c) DC_SUMS_72(X, c) X(c, 42) X(c, 43) X(c, 44) X(c, 45)
#define DC_SUMS_88(X, c) DC_SUMS_80(X, c) X(c, 46) X(c, 47) X(c, 48) X(c, 49)
#define DC_SUMS_96(X, c) DC_SUMS_88(X, c) X(c, 50) X(c, 51) X(c, 52) X(c, 53)
#define DC_SUMS_104(X, c) DC_SUMS_96(X, c) X(c, 54) X(c, 55) X(c, 56) X(c, 57)
#define DC_SUMS_112(X, c) DC_SUMS_104(X, c) X(c, 58) X(c, 59) X(c, 60) X(c, 61)
#define DC_SUMS_120(X, c) DC_SUMS_112(X, c) X(c, 62) X(c, 63) X(c, 64) X(c, 65)
#define DC_SUMS_128(X, c) DC_SUMS_120(X, c) X(c, 66) X(c, 67) X(c, 68) X(c, 69)
#define DC_SUMS_136(X, c) DC_SUMS_128(X, c) X(c, 70) X(c, 71) X(c, 72) X(c, 73)
#define DC_SUMS_144(X, c) DC_SUMS_136(X, c) X(c, 74) X(c, 75) X(c, 76) X(c, 77)
#define DC_SUMS_152(X, c) DC_SUMS_144(X, c) X(c, 78) X(c, 79) X(c, 80) X(c, 81)
#define DC_SUMS_160(X, c) DC_SUMS_152(X, c) X(c, 82) X(c, 83) X(c, 84) X(c, 85)
#define DC_SUMS_168(X, c) DC_SUMS_160(X, c) X(c, 86) X(c, 87) X(c, 88) X(c, 89)
#define DC_SUMS_176(X, c) DC_SUMS_168(X, c) X(c, 90) X(c, 91) X(c, 92) X(c, 93)
#define DC_SUMS_184(X, c) DC_SUMS_176(X, c) X(c, 94) X(c, 95) X(c, 96) X(c, 97)
#define DC_SUMS_192(X, c) DC_SUMS_184(X, c) X(c, 98) X(c, 99) X(c, 100) X(c, 101)
#define DC_SUMS_200(X, c) DC_SUMS_192(X, c) X(c, 102) X(c, 103) X(c, 104) X(c, 105)
#define DC_SUMS_208(X, c) DC_SUMS_200(X, c) X(c, 106) X(c, 107) X(c, 108) X(c, 109)
#define DC_SUMS_216(X, c) DC_SUMS_208(X, c) X(c, 110) X(c, 111) X(c, 112) X(c, 113)
#define DC_SUMS_224(X, c) DC_SUMS_216(X, c) X(c, 114) X(c, 115) X(c, 116) X(c, 117)
#define DC_SUMS_232(X, c) DC_SUMS_224(X, c) X(c, 118) X(c, 119) X(c, 120) X(c, 121)
#define DC_SUMS_240(X, c) DC_SUMS_232(X, c) X(c, 122) X(c, 123) X(c, 124) X(c, 125)
#define DC_SUMS_248(X, c) DC_SUMS_240(X, c) X(c, 126) X(c, 127) X(c, 128) X(c, 129)
#define DC_SUMS_256(X, c) DC_SUMS_248(X, c) X(c, 130) X(c, 131) X(c, 132) X(c, 133)

/* clang-format off */
#define DC_EACH_N(X, ...) \
    X(8, __VA_ARGS__) X(16, __VA_ARGS__) X(24, __VA_ARGS__) X(32, __VA_ARGS__) \
    X(40, __VA_ARGS__) X(48, __VA_ARGS__) X(56, __VA_ARGS__) X(64, __VA_ARGS__) \
    X(72, __VA_ARGS__) X(80, __VA_ARGS__) X(88, __VA_ARGS__) X(96, __VA_ARGS__) \
    X(104, __VA_ARGS__) X(112, __VA_ARGS__) X(120, __VA_ARGS__) X(128, __VA_ARGS__) \
    X(136, __VA_ARGS__) X(144, __VA_ARGS__) X(152, __VA_ARGS__) X(160, __VA_ARGS__) \
    X(168, __VA_ARGS__) X(176, __VA_ARGS__) X(184, __VA_ARGS__) X(192, __VA_ARGS__) \
    X(200, __VA_ARGS__) X(208, __VA_ARGS__) X(216, __VA_ARGS__) X(224, __VA_ARGS__) \
    X(232, __VA_ARGS__) X(240, __VA_ARGS__) X(248, __VA_ARGS__) X(256, __VA_ARGS__)
/* clang-format on */

#endif
