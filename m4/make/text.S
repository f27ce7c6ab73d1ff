/* Embeds the file DC_PATH as the string DC_SYMBOL. Without DC_PATH, the string is empty. */
    .section .rodata
    .globl DC_SYMBOL
    .hidden DC_SYMBOL
DC_SYMBOL:
#ifdef DC_PATH
    .incbin DC_PATH
#endif
    .byte 0
    .section .note.GNU-stack, "", %progbits
