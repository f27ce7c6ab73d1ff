# What a piece of C text depends on. The generator does not parse C: it looks for words.

# _dc_if_uses(TEXT, WORD, THEN): does TEXT have WORD, other than as a member, as in s.WORD?
m4_define(`_dc_if_uses', `_dc_if_match(`$1', `\(^\|[^.]\)\<$2\>', `$3')')

# _dc_each_named_in(TEXT, LIST, BODY): expand BODY for each record whose name is a word of TEXT.
m4_define(`_dc_each_named_in',
`_dc_each(`$2', `_dc_if_match(`$1', `\<'_dc_of(`$2', `name')`\>', `$3')')')

# _dc_if_mentions(TEXT, LIST, THEN, ELSE): is there any such record?
m4_define(`_dc_if_mentions', `m4_ifelse(_dc_each_named_in(`$1', `$2', `x'), `', `$4', `$3')')

# _dc_if_varies(TEXT, THEN, ELSE): does C TEXT differ between variants?
m4_define(`_dc_if_varies', `_dc_if_mentions(`$1', `macro', `$2', `$3')')

# _dc_marked_macro_in(FIELD, TEXT): a macro in C TEXT whose FIELD is 1, or nothing.
m4_define(`_dc_marked_macro_in',
`m4_regexp(_dc_each(`macro', `m4_ifelse(_dc_of(`macro', `$1'), `1',
  `_dc_if_match(`$2', `\<'_dc_of(`macro', `name')`\>', `_dc_of(`macro', `name') ')')'),
  `\w+', ``\&'')')
m4_define(`_dc_tuned_macro_in', `_dc_marked_macro_in(`tuned', `$1')')

# _dc_spread(FIELD): set FIELD to 1 in each macro that uses, directly or not, a macro whose FIELD is
# 1.
m4_define(`_dc_spread',
`m4_ifelse(_dc_each(`macro', `m4_ifelse(_dc_of(`macro', `$1'), `1', `',
  _dc_marked_macro_in(`$1', _dc_macro_texts), `', `', `_dc_put(`macro', `$1', `1')x')'),
  `', `', `_dc_spread(`$1')')')

# _dc_if_calls(TEXT, THEN, ELSE): does C TEXT call a function? A name in upper case is taken for a
# macro.
m4_define(`_dc_if_calls',
`_dc_if_match(m4_patsubst(``$1'', `\<sizeof\>'), `\<[a-z_]\w* *(', `$2', `$3')')

# _dc_reach(TEXT): C TEXT, and all that its macros may expand to.
m4_define(`_dc_reach', `_dc_reach_within(`$1', _dc_count(`macro'))')

# _dc_reach_within(TEXT, DEPTH): DEPTH limits the recursion if macros refer to each other.
m4_define(`_dc_reach_within',
``$1 'm4_ifelse(`$2', `0', `',
  `_dc_each_named_in(`$1', `macro', `_dc_reach_within(_dc_macro_texts, m4_decr(`$2'))')')')
