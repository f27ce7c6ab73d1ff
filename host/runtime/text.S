/* Embeds the file DC_PATH as the string DC_SYMBOL. */
    .section .rodata
    .globl DC_SYMBOL
    .hidden DC_SYMBOL
DC_SYMBOL:
    .incbin DC_PATH
    .byte 0
    .section .note.GNU-stack, "", %progbits
