/* Preprocessor helpers. Not for users. */
#ifndef DIECAST_TOKENS_H
#define DIECAST_TOKENS_H

#define DC_PASTE(a, b) DC_PASTE_EXPANDED(a, b)
#define DC_PASTE_EXPANDED(a, b) a##b
#define DC_QUOTE(text) DC_QUOTE_EXPANDED(text)
#define DC_QUOTE_EXPANDED(text) #text

#define DC_SECOND(...) DC_SECOND_OF(__VA_ARGS__)
#define DC_SECOND_OF(first, second, ...) second

/* Expands to the table's entry for word, or to fallback if there is none. An entry is a macro named
 * TABLE_word, of the form "0, result". Its comma makes the result the second argument of DC_SECOND,
 * instead of fallback. */
#define DC_LOOK_UP(table, word, fallback) DC_SECOND(table##word, fallback, 0)

#endif
