/* Embeds the fatbin DC_FATBIN as dc_fatbin_IMAGE, and the file DC_DIGEST as dc_digest_IMAGE, where
 * IMAGE is DC_IMAGE. Without those files, both are zeros. */
#define PASTE(a, b) a##b
#define START(prefix, image) \
    .balign 16; .globl PASTE(prefix, image); .hidden PASTE(prefix, image); PASTE(prefix, image):

#ifdef DC_FATBIN
    .section .nv_fatbin, "a"
    START(dc_fatbin_, DC_IMAGE)
    .incbin DC_FATBIN
    .section .rodata
    START(dc_digest_, DC_IMAGE)
    .incbin DC_DIGEST
    .byte 0
#else
    .section .rodata
    START(dc_fatbin_, DC_IMAGE)
    START(dc_digest_, DC_IMAGE)
    .zero 16
#endif
    .section .note.GNU-stack, "", %progbits
