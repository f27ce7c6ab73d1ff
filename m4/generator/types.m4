# What the generator needs to know of C types, which it holds as text.

# _dc_declare_as(TYPE): declare the current argument as a TYPE, or as an array of them.
m4_define(`_dc_declare_as',
``$1' _dc_if_array(`m4_ifelse(_dc_of(`arg', `access'), `DC_IN', `const ')*')')

# _dc_carrier(TYPE): the one type in which a scalar of TYPE is passed to or from every variant.
m4_define(`_dc_carrier', `_dc_if_varies(`$1', `_dc_carrier_of(_dc_classes(`$1'))', ``$1'')')
m4_define(`_dc_carrier_of',
`_dc_if_match(`$1', `^u+$', `uint64_t', `_dc_if_match(`$1', `^[us]+$', `int64_t',
  `_dc_if_match(`$1', `c', `dc_complex128', `double')')')')

# _dc_classes(TYPE): a letter for each thing that TYPE may be: u for an unsigned integer, s for a
# signed one, c for a complex number, and x for anything else.
m4_define(`_dc_classes', `_dc_classes_within(`$1', _dc_count(`macro'), _dc_new_search)')

# _dc_classes_within(TYPE, DEPTH, SEARCH): expands one macro at a time. DEPTH limits the recursion
# if macros refer to each other.
m4_define(`_dc_classes_within',
`_dc_if_unvisited(`type $1', `$3', `_dc_if_varies(`$1',
  `m4_ifelse(`$2', `0', `x', `_dc_at_named(`macro',
    m4_regexp(_dc_each_named_in(`$1', `macro', `_dc_of(`macro', `name') '), `\w+', ``\&''),
    `_dc_classes_of_macro($@)')')',
  `_dc_class(`$1')')')')
m4_define(`_dc_classes_of_macro',
`_dc_if_has(`macro', `axis', `_dc_each_expansion(`_dc_classes_within(
  _dc_rewrite(`$1', `\<'_dc_of(`macro', `name')`\>', _dc_expansion), m4_decr(`$2'), `$3')')', `x')')

# _dc_class(TYPE): the letter of a type that has no macro.
m4_define(`_dc_class',
`_dc_if_match(`$1', `\<\(unsigned\|bool\|size_t\|uint\w*_t\)\>', `u',
  `_dc_if_match(`$1 ', `^\(\(signed\|char\|short\|int\|long\|ptrdiff_t\|int\w*_t\) +\)+$', `s',
    `_dc_if_match(`$1', `\<dc_complex', `c', `x')')')')

# _dc_include_vectors: includes the header of the vector types that the manifest names, if any.
# Those names have no prefix, so a generated header includes no more of them than it must. The
# rarer ones are left to a HEADER if there is one, since it may define such a type itself.
m4_define(`_dc_include_vectors',
`_dc_include_vectors_for(_dc_each(`arg', `_dc_of(`arg', `type') ')_dc_each(`derived',
  `_dc_of(`derived', `type') ')_dc_each(`macro', `_dc_macro_texts '))')
m4_define(`_dc_include_vectors_for',
`_dc_if_match(`$1', `\<'_dc_vector_stem`[234]\>', `#include "diecast/vectors.h"
')_dc_if(_dc_count(`header'), `', `_dc_if_match(`$1',
  `\<\('_dc_vector_stem`1\|u?long[1-4]\|\(u?\(long\)+\|double\)4_\(16\|32\)a\)\>',
  `#include "diecast/all_vectors.h"
')')')
m4_define(`_dc_vector_stem', ``\(u?\(char\|short\|int\|longlong\)\|float\|double\)'')
