/* Embeds the fatbin at DC_IMAGE_PATH as the array DC_IMAGE_SYMBOL; with no path, a single 0. */
#ifdef DC_IMAGE_PATH
    .section .nv_fatbin, "a"
#else
    .section .rodata
#endif
    .balign 16
    .globl DC_IMAGE_SYMBOL
    .hidden DC_IMAGE_SYMBOL
DC_IMAGE_SYMBOL:
#ifdef DC_IMAGE_PATH
    .incbin DC_IMAGE_PATH
#else
    .byte 0
#endif
    .section .note.GNU-stack, "", %progbits
