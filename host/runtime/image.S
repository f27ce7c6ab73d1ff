/* Embeds the fatbin at DC_IMAGE_PATH as the array DC_IMAGE_SYMBOL. */
    .section .nv_fatbin, "a"
    .balign 16
    .globl DC_IMAGE_SYMBOL
    .hidden DC_IMAGE_SYMBOL
DC_IMAGE_SYMBOL:
    .incbin DC_IMAGE_PATH
    .section .note.GNU-stack, "", %progbits
