# What a piece of C text depends on. The generator does not parse C: it looks for words.

# _dc_if_uses(TEXT, WORD, THEN): does TEXT have WORD, other than as a member, as in s.WORD?
m4_define(`_dc_if_uses', `_dc_if_match(`$1', `\(^\|[^.]\)\<$2\>', `$3')')

# _dc_without_members(TEXT): C TEXT with a 0 in place of each member, as in s.WORD.
m4_define(`_dc_without_members', `_dc_rewrite(`$1', `\.\w+', `.0')')

# _dc_map_words(MACRO, TEXT, A, B): call MACRO(WORD, A, B) for each word of TEXT, and
# perhaps for an empty one.
m4_define(`_dc_map_words',
`m4_patsubst(`$2', `\W*\(\w*\)', `$1(`\1', `$3', `$4')`'')')

# _dc_each_named_in(TEXT, LIST, BODY): expand BODY once for each record whose name is a word of
# TEXT. This goes by the words, so its time does not grow with LIST.
m4_define(`_dc_each_named_in',
`_dc_each_of(`$2', _dc_map_words(`_dc_number_of_name', `$1', `$2', _dc_new_search), `$3')')
m4_define(`_dc_number_of_name',
`_dc_if_set(`$2 named:$1', `_dc_if_unvisited(`name $1', `$3', `_dc_get(`$2 named:$1') ')')')

# _dc_each_of(LIST, NUMBERS, BODY): expand BODY for those records. A blank follows each number.
m4_define(`_dc_each_of',
`m4_ifelse(`$2', `', `', `_dc_at(`$1', m4_substr(`$2', `0', m4_index(`$2', ` ')), `$3')m4_dnl
_dc_each_of(`$1', m4_substr(`$2', m4_incr(m4_index(`$2', ` '))), `$3')')')

# _dc_if_mentions(TEXT, LIST, THEN, ELSE): is there any such record?
m4_define(`_dc_if_mentions', `m4_ifelse(_dc_each_named_in(`$1', `$2', `x'), `', `$4', `$3')')

# _dc_if_varies(TEXT, THEN, ELSE): does C TEXT differ between variants?
m4_define(`_dc_if_varies', `_dc_if_mentions(`$1', `macro', `$2', `$3')')

# _dc_marked_macro_in(FIELD, TEXT): a macro in C TEXT whose FIELD is 1, or nothing.
m4_define(`_dc_marked_macro_in',
`m4_regexp(_dc_each_named_in(`$2', `macro',
  `m4_ifelse(_dc_of(`macro', `$1'), `1', `_dc_of(`macro', `name') ')'), `\w+', ``\&'')')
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

# _dc_reach(TEXT): C TEXT, and once each the texts that its macros may expand to, with commas.
m4_define(`_dc_reach', `_dc_reach_from(`$1', _dc_new_search)')
m4_define(`_dc_reach_from',
``$1,'_dc_each_named_in(`$1', `macro',
  `_dc_if_unvisited(`macro '_dc_macro, `$2', `_dc_reach_from(_dc_macro_texts, `$2')')')')
