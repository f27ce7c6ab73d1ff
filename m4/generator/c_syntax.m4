# The little that the generator needs to know of C's syntax: whether a value is an expression, and
# whether a condition means what it seems to.

# _dc_without_literals(TEXT): C TEXT with a 0 for each string, character, and number with an
# exponent, and for each ->. The byte 2 stands for an apostrophe; see generate.sh.
m4_define(`_dc_literal_pattern',
  m4_format(``"[^"]*"\|%c[^%c]*%c\|\<[0-9][0-9.]*[eE][-+]\|->'', 2, 2, 2))
m4_define(`_dc_without_literals', `_dc_rewrite(`$1', m4_defn(`_dc_literal_pattern'), `0')')

# _dc_without_innermost(TEXT): a 0 stands for each innermost (...) or {...}, and a subscript goes.
m4_define(`_dc_group_pattern', `[[({][^][(){}]*[])}]')
m4_define(`_dc_without_innermost',
`_dc_rewrite(_dc_rewrite(`$1', `\[[^][(){}]*\]', `'), m4_defn(`_dc_group_pattern'), ` 0')')

# _dc_outline(TEXT): what C TEXT has outside all its brackets.
m4_define(`_dc_outline',
`_dc_if_match(`$1', m4_defn(`_dc_group_pattern'),
  `_dc_outline(_dc_without_innermost(`$1'))', ``$1'')')

## Values

# _dc_as_operand(TEXT): TEXT, in parentheses if it is an expression that an operator beside it could
# split. A value may also be a type, a statement, an operator, or text to be made into a string.
m4_define(`_dc_as_operand',
`_dc_if_match(`$1', `[-+*/%&|^<>?=]', `_dc_if_splits(_dc_outline(_dc_without_literals(
    _dc_rewrite(_dc_rewrite(`$1', ` */\*\([^*]\|\*[^/]\)*\*/ *', `'), `( *\*+ *)', ` const '))),
  `_dc_if_match(`$1', m4_defn(`_dc_doubtful_pattern'),
    `_dc_warn(`$1 is used as it stands; if it is an expression, put it in parentheses')`$1'',
    ``($1)'')',
  ``$1'')', ``$1'')')

# What parentheses would break if it is no expression: the rest of one, as in "+ 1 + 2"; a name in
# C++; a declaration, as in "pair *p"; and a path.
m4_define(`_dc_doubtful_pattern',
  `^[*&+]\|^- \|::\|^[A-Za-z_]\w*\( +\*+\|\*+ +\)[A-Za-z_]\w*$\|'m4_dnl
`^[a-z_][A-Za-z0-9_.]*\([-/][A-Za-z0-9_.]+\)+$\|^[^ ]*[-/]\w*[A-Za-z_]\w*\.[a-z]+$')

# _dc_if_splits(OUTLINE, THEN, ELSE): is it an operand, a binary operator and an operand, and
# neither a type nor a statement?
m4_define(`_dc_if_splits',
`_dc_if_match(`$1', m4_defn(`_dc_binary_pattern'),
  `_dc_if_match(`$1', m4_defn(`_dc_type_or_statement_pattern'), `$3', `$2')', `$3')')
m4_define(`_dc_binary_pattern',
  `^\([-+!~ ]*\|[*&]\)\.?\w.*\([-+*/%&|^<>?]\|[=!]=\).*[A-Za-z0-9_.]\(\+\+\|--\)?$')
m4_define(`_dc_type_or_statement_pattern',
  `;\|[^=!<>]=[^=]\|<<=\|>>=\|\w_t *\*\|\<\(const\|volatile\|_*restrict_*\|struct\|union\|enum\|'m4_dnl
`void\|char\|short\|int\|long\|float\|double\|signed\|unsigned\|if\|for\|while\|return\)\>')

## Conditions

# _dc_question_condition(TEXT): warn where C reads a condition otherwise than mathematics would.
m4_define(`_dc_question_condition',
`_dc_question_levels(`$1', _dc_rewrite(_dc_rewrite(_dc_rewrite(_dc_without_literals(`($1)'),
  `<<\|>>', `+'), `[<>]=?', `<'), `[=!]=', `='))')

# _dc_question_levels(TEXT, REST): REST has < for each order and = for each equality. It is examined
# from its innermost brackets out.
m4_define(`_dc_question_levels',
`_dc_if_match(`$2', `<[^][()&|^?:,=]*<\|=[^][()&|^?:,]*=',
  `_dc_warn(`"$1" compares the 0 or 1 of one comparison in the next; join two comparisons 'm4_dnl
`with &&, or add parentheses')',
  `_dc_if_match(`$2', `=[^][()&|]*|| *\([2-9]\|1[0-9]\|0[xX]\)\w* *[|)]',
    `_dc_warn(`"$1" has a number alone after ||, which is always true; write a whole 'm4_dnl
`comparison on each side')',
    `_dc_if_match(`$2', `\([(,?:]\|&&\|||\)[^][()&|^?:,<=]+[&|^][^][()&|?:,<=]+[<=]',
      `_dc_warn(`"$1" compares before it applies the bit operator; add parentheses')',
      `_dc_if_match(`$2', m4_defn(`_dc_group_pattern'),
        `_dc_question_levels(`$1', _dc_rewrite(`$2', m4_defn(`_dc_group_pattern'), `x'))')')')')')
