# The statement CONSTANT. A constant is a C macro, so one that is made of others expands to a tree,
# which can grow exponentially. A large integer constant is therefore folded: an enum takes its
# value once for each variant, and the macro stands for that enum.

_dc_statement(`CONSTANT(type, name, expression)', `3', `3',
`_dc_if_name(`$2', `a constant',
  `_dc_claim(_dc_get(`name')`_$2_of', `the constant $2')
  _dc_add(`constant', `name', `$2', `type', `$1', `text', `$3', `line', _dc_first_line)
  _dc_add_macro(`$2', `the constant $2', `0')
  _dc_put(`macro', `text', `(($1)($3))', `constant', _dc_constant)')')

# How many macros a constant may expand to before it is folded, and if it cannot be.
m4_define(`_dc_most_unfolded', `256')
m4_define(`_dc_most_expansions', `100000')

# _dc_measure_macro: give the current macro its fields expansions and foldable, after those of the
# macros that it uses. One that uses itself finds its first values, so the recursion ends.
m4_define(`_dc_measure_macro',
`_dc_if_has(`macro', `expansions', `', `_dc_put(`macro', `expansions', `1', `foldable', `0')
  _dc_if_has(`macro', `axis',
    `_dc_if_match(_dc_macro_texts, `\<[A-Za-z_]\|[."]', `', `_dc_put(`macro', `foldable', `1')')',
    `_dc_at(`constant', _dc_of(`macro', `constant'), `_dc_measure_constant(
      _dc_rewrite(_dc_of(`constant', `text'), `\<sizeof *([^()]*)', `1'))')')')')

# _dc_measure_constant(TEXT): TEXT is that of the current constant, without its sizeofs.
m4_define(`_dc_measure_constant',
`_dc_each_named_in(`$1', `macro', `_dc_measure_macro')
_dc_put(`macro', `expansions', m4_eval(`1'_dc_map_words(`_dc_plus_expansions', `$1')))
_dc_if_match(_dc_classes(_dc_of(`constant', `type'))`'_dc_if_match(`$1', `[."]', `x')`'m4_dnl
_dc_map_words(`_dc_unless_foldable', `$1'), `^[us]+$', `_dc_put(`macro', `foldable', `1')
  _dc_if(_dc_of(`macro', `expansions')` > '_dc_most_unfolded,
    `_dc_put(`macro', `expansions', `1', `folded', `1')_dc_add(`fold', `macro', _dc_macro)')')
_dc_if(_dc_of(`macro', `expansions')` > '_dc_most_expansions,
  `_dc_blame(`constant')
  _dc_error(_dc_of(`macro', `what')` expands to over '_dc_most_expansions` other macros; 'm4_dnl
`make it of integers alone, or compute it by a function in a HEADER')_dc_stop_if_failed')')

# _dc_plus_expansions(WORD), _dc_unless_foldable(WORD): a term of the sum; and x if WORD may not be
# an integer constant.
m4_define(`_dc_plus_expansions',
`_dc_if_set(`macro named:$1', ` + _dc_at_named(`macro', `$1', `_dc_of(`macro', `expansions')')')')
m4_define(`_dc_unless_foldable',
`_dc_if_match(`$1', `^[A-Za-z_]',
  `m4_ifelse(_dc_at_named(`macro', `$1', `_dc_of(`macro', `foldable')'), `1', `', `x')')')
