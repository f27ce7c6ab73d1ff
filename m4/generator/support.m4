# What m4 lacks as a language: located errors, branches, loops and operations on text.

## Errors

# _dc_error(TEXT): report TEXT at _dc_place and go on, so that one run shows every mistake.
m4_define(`_dc_error',
`m4_define(`_dc_failed')m4_errprint(m4_defn(`_dc_place')`: error: $1
')')

# _dc_warn(TEXT): report TEXT at _dc_place, for what is legal but probably not what was meant.
m4_define(`_dc_warn', `m4_errprint(m4_defn(`_dc_place')`: warning: $1
')')

# _dc_blame_line(LINE): report further errors at that line of the current manifest.
m4_define(`_dc_blame_line', `m4_define(`_dc_place', _dc_get(`manifest')`:$1')')

# _dc_blame(LIST): report further errors at the line of LIST's current record.
m4_define(`_dc_blame', `_dc_blame_line(_dc_of(`$1', `line'))')

# _dc_stop_if_failed: exit with status 1 if there has been an error.
m4_define(`_dc_stop_if_failed', `m4_ifdef(`_dc_failed', `m4_m4exit(1)')')

## Control

# _dc_if(EXPRESSION, THEN, ELSE): branch on an integer expression.
m4_define(`_dc_if', `m4_ifelse(m4_eval(`$1'), `0', `$3', `$2')')

# _dc_if_match(TEXT, REGEXP, THEN, ELSE)
m4_define(`_dc_if_match', `m4_ifelse(m4_regexp(`$1', `$2'), `-1', `$4', `$3')')

# _dc_for(MACRO, FIRST, LAST, BODY, SEPARATOR): expand BODY with MACRO set to each integer.
m4_define(`_dc_for',
`_dc_if(`$2 <= $3', `m4_pushdef(`$1')_dc_for_from($@)m4_popdef(`$1')')')
m4_define(`_dc_for_from',
`m4_define(`$1', `$2')$4`'m4_ifelse(`$2', `$3', `',
  ``$5'_dc_for_from(`$1', m4_incr(`$2'), `$3', `$4', `$5')')')

# _dc_map(MACRO, ITEM...): call MACRO on each trimmed ITEM. Recursing with m4_shift would take
# quadratic time, so this defines a helper macro for each length of list.
m4_define(`_dc_map', `m4_ifdef(`_dc_map$#', `', `_dc_write_map(`$#')')_dc_map$#($@)')
m4_define(`_dc_write_map',
`m4_define(`_dc_map$1', _dc_for(`_dc_item', `2', `$1', `_dc_map_step(_dc_item)'))')
m4_define(`_dc_map_step', ``$'`1(_dc_trim(`$$1'))`''')

# _dc_if_unvisited(ITEM, SEARCH, THEN): expand THEN the first time that a search meets ITEM. Each
# search takes its number from _dc_new_search.
m4_define(`_dc_searches', `0')
m4_define(`_dc_new_search', `m4_define(`_dc_searches', m4_incr(_dc_searches))_dc_searches')
m4_define(`_dc_if_unvisited',
`m4_ifelse(m4_defn(`visited:$1'), `$2', `', `m4_define(`visited:$1', `$2')$3')')

# _dc_expand(CODE): expand CODE, which was quoted.
m4_define(`_dc_expand', `$1')

# _dc_discard(TEXT): expand TEXT for its effects alone.
m4_define(`_dc_discard')

## Text. Where one of these gives text, it is quoted.

m4_define(`_dc_trim', `m4_regexp(`$1', `^ *\(.*[^ ]\)', ``\1'')')
m4_define(`_dc_upper', `m4_translit(``$1'', `a-z', `A-Z')')
m4_define(`_dc_lower', `m4_translit(``$1'', `A-Z', `a-z')')

# _dc_items(ITEM, ...): followed by a user's list, as in _dc_items$1, gives its items as arguments.
m4_define(`_dc_items', `$@')

# _dc_as_argument(TEXT): under _dc_map, appends each item to a list of arguments.
m4_define(`_dc_as_argument', `,`$1'')

# _dc_rewrite(TEXT, REGEXP, REPLACEMENT): the result stays quoted, so calls can be nested.
m4_define(`_dc_rewrite', `m4_patsubst(``$1'', `$2', `$3')')

# _dc_split(TEXT, REGEXP): the pieces of TEXT between matches, as a list of arguments.
m4_define(`_dc_split', `m4_patsubst(``$1'', `$2', _dc_between_pieces)')

# The text that ends one quoted piece and starts the next. Its quote marks are unbalanced, so it is
# defined and expanded with different quote marks in effect.
m4_changequote(<, >)
m4_define(<_dc_between_pieces>, <m4_changequote(<, >)<',`>m4_changequote>)
m4_changequote

# _dc_count_of(TEXT, CHARACTER): how often CHARACTER occurs.
m4_define(`_dc_count_of', `m4_eval(m4_len(_dc_rewrite(`$1', `$2', `\&\&')) - m4_len(`$1'))')

# _dc_if_list(TEXT, THEN, ELSE): is all of TEXT within one pair of parentheses?
m4_define(`_dc_if_list',
`_dc_if_match(`$1', `^(.*)$', `m4_ifelse(`:'_dc_discard$1, `:', `$2', `$3')', `$3')')

# _dc_map_parameters(MACRO, LIST): call MACRO on each parameter in LIST, which has its parentheses.
m4_define(`_dc_map_parameters',
`_dc_if_match(`$2', `^( *\(void\)? *)$', `', `_dc_map(`$1', _dc_items$2)')')

# _dc_if_nearer(WORD, CANDIDATE, THEN): is CANDIDATE the most like WORD since _dc_start_nearest?
m4_define(`_dc_start_nearest', `m4_define(`_dc_best_likeness', `-1')')
m4_define(`_dc_if_nearer',
`m4_define(`_dc_this_likeness', _dc_likeness(`$1', `$2'))
_dc_if(_dc_this_likeness` > '_dc_best_likeness,
  `m4_define(`_dc_best_likeness', _dc_this_likeness)$3')')

# _dc_likeness(A, B): from 0 to 1000, the share of letters and of pairs of letters in common.
m4_define(`_dc_likeness',
`m4_eval(`500 * (0'_dc_for(`_dc_letter', `0', m4_len(`$1'),
  `_dc_shared_piece(`^$1!', `^$2!', `1')_dc_shared_piece(`^$1!', `^$2!', `2')')`) * 2 / 'm4_dnl
m4_len(`^$1^$2'))')

# _dc_shared_piece(A, B, LENGTH): a term that adds 1 if B has the piece of A at _dc_letter.
m4_define(`_dc_shared_piece',
` + (m4_index(`$2', m4_substr(`$1', _dc_letter, `$3')) >= 0)')
