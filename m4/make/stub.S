/* Stands in for the code of a variant that did not compile: defines DC_CODE and DC_CODE_DIGEST as
 * zeros. The harness is told never to run it. */
    .section .rodata
    .balign 16
    .globl DC_CODE, DC_CODE_DIGEST
    .hidden DC_CODE, DC_CODE_DIGEST
DC_CODE:
DC_CODE_DIGEST:
    .zero 64
    .section .note.GNU-stack, "", %progbits
