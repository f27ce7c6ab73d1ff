/* The static shared memory of every emulated kernel: 48 KiB for each system thread. The symbol
 * dc_shared_at_N is at byte 64 N, and m4/scripts/overlay.sh gives the __shared__ variables these
 * names. Each family has a copy of this, and the linker keeps one. */
    .section .tbss.dc_shared_overlay, "awTG", %nobits, dc_shared_overlay, comdat
    .macro place name
    .globl \name
    .hidden \name
\name:
    .endm
    .macro slot number
    place dc_shared_at_\number
    .zero 64
    .endm

    .balign 1024
    place dc_shared_overlay
    .set .Lcount, 0
    .altmacro
    .rept 768
    slot %.Lcount
    .set .Lcount, .Lcount + 1
    .endr
    .noaltmacro
    .section .note.GNU-stack, "", %progbits
