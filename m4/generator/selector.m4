# Reads VARIANTS, and turns each word of a term into the values that it names in each family.
# selection.awk then applies the terms.

# _dc_select(SELECTOR): give every family its variants. _dc_selector keeps SELECTOR, in lower case
# and without blanks.
m4_define(`_dc_select',
`m4_define(`_dc_place', `VARIANTS')
m4_define(`_dc_selector', m4_translit(``$1'', `A-Z ', `a-z'))
_dc_if_match(m4_defn(`_dc_selector'), `[^-a-z0-9_+,=:*]',
  `_dc_error(`"$1" has the character 'm4_regexp(m4_defn(`_dc_selector'), `[^-a-z0-9_+,=:*]+',
    ``"\&"'')`; join values with + (and) or a comma (or), and start a term with - to remove it')',
  `_dc_each_term(`_dc_offer_term')')
_dc_each_family(`_dc_enumerate')
_dc_stop_if_failed
m4_define(`_dc_place', `VARIANTS')
_dc_each_term(`_dc_check_term')')

# _dc_each_term(MACRO): call MACRO(TERM, SIGN, FAMILY, WORDS) for each term, which has the form
# [-][FAMILY:]WORD+WORD... _dc_term_number counts them.
m4_define(`_dc_each_term',
`m4_define(`_dc_term_number', `0')m4_define(`_dc_term_handler', `$1')
_dc_map(`_dc_read_term', _dc_split(m4_defn(`_dc_selector'), `,'))')
m4_define(`_dc_read_term',
`m4_define(`_dc_term_number', m4_incr(_dc_term_number))
m4_ifelse(`$1', `', `', `m4_regexp(`$1', `^\(-?\)\(\([^:]*\):\)?\(.*\)',
  `m4_define(`_dc_named_family', `\3')
  m4_indir(m4_defn(`_dc_term_handler'), `$1', `\1', `\3', `\4')')')')

m4_define(`_dc_offer_term', `_dc_each_candidate(`_dc_add_term(`$2', _dc_split(`$4', `+'))')')

# _dc_each_candidate(BODY): expand BODY for each family that the term could mean.
m4_define(`_dc_each_candidate',
`_dc_each_family(`m4_ifelse(m4_defn(`_dc_named_family'), `', `$1',
  `_dc_if_like(_dc_lower(_dc_get(`name')), m4_defn(`_dc_named_family'), `$1')')')')

# _dc_if_like(TEXT, PATTERN, THEN): * in PATTERN stands for anything.
m4_define(`_dc_if_like', `_dc_if_match(`$1', `^'m4_patsubst(``$2'', `\*+', `.*')`$', `$3')')

# _dc_add_term(SIGN, WORD...): give this family the term, if every word names something in it.
m4_define(`_dc_add_term',
`m4_ifelse(_dc_map(`_dc_unless_known', m4_shift($@)), `',
  `_dc_add(`term', `number', _dc_term_number, `verdict', m4_ifelse(`$1', `-', `0', `1'),
    `winners', _dc_map(`_dc_mark_winners', m4_shift($@)),
    `words', _dc_map(`_dc_word_field', m4_shift($@)))')')
m4_define(`_dc_mark_winners', `_dc_if_winners(`$1', `x')')
m4_define(`_dc_word_field',
`_dc_if_whole_family(`$1', `', `_dc_field(_dc_each_meaning(`$1', `_dc_of(`value', `axis'):m4_eval(
  _dc_value - _dc_get(`axis:'_dc_of(`value', `axis')`:first')) '))')')

# _dc_unless_known(WORD): x if WORD names nothing in this family.
m4_define(`_dc_unless_known',
`_dc_if_whole_family(`$1', `', `m4_ifelse(_dc_each_meaning(`$1', `x'), `', `x')')')

# _dc_each_meaning(WORD, BODY): expand BODY for each value that WORD names.
m4_define(`_dc_each_meaning',
`_dc_if_set(`word:$1', `_dc_at(`value', _dc_get(`word:$1'), `$2')',
  `_dc_if_match(`$1', `\*', `_dc_each(`axis', `_dc_each_value(`m4_ifelse(
    _dc_if_match(`$1', `=', `_dc_if_spelt(`$1', `short')_dc_if_spelt(`$1', `name')',
      `_dc_if_like(_dc_lower(_dc_of(`value', `name')), `$1', `x')'), `', `', `$2')')')')')')

# _dc_if_spelt(PATTERN, FIELD): x if PATTERN fits axis=value, with that field of the current value.
m4_define(`_dc_if_spelt',
`_dc_if_like(_dc_lower(_dc_of(`axis', `name')`='_dc_of(`value', `$2')), `$1', `x')')

# _dc_if_whole_family(WORD, THEN, ELSE): does WORD stand for every variant of this family?
m4_define(`_dc_if_whole_family',
`m4_ifelse(`$1', `*', `$2', `_dc_if_set(`word:$1', `$3',
  `m4_ifelse(`$1', `', `$2', `$1', `all', `$2', `$1', _dc_lower(_dc_get(`name')), `$2',
    `$1:'_dc_count(`axis'), `default:0', `$2', `_dc_if_winners(`$1', `$2', `$3')')')')')

# _dc_if_winners(WORD, THEN, ELSE): does WORD restrict a term to the variants in the WISDOM file?
m4_define(`_dc_if_winners',
`m4_ifelse(`$1'_dc_if_set(`wisdom', `:')_dc_if_set(`word:$1', `x'), `winners:', `$2', `$3')')

## Terms that match nothing

# _dc_note_match(NUMBER), _dc_note_reason(NUMBER, TEXT): selection.awk calls one of these for each
# term of a family, to say that the term matches a variant, or why it does not.
m4_define(`_dc_note_match', `m4_define(`matched:$1')')
m4_define(`_dc_note_reason', `m4_define(`reason:$1', `$2')')

m4_define(`_dc_check_term',
`m4_ifdef(`matched:'_dc_term_number, `', `_dc_explain_term(`$1', `$3', `$4')')')

# _dc_explain_term(TERM, FAMILY, WORDS): report why TERM matches nothing. Each reason here overrides
# the earlier ones.
m4_define(`_dc_explain_term',
`m4_define(`_dc_reason', m4_ifdef(`reason:'_dc_term_number, `m4_defn(`reason:'_dc_term_number)',
  ``no one family has all of these values; use a comma for "or"''))
_dc_map(`_dc_explain_word', _dc_split(`$3', `+'))
m4_ifelse(_dc_each_candidate(`x'), `',
  `m4_define(`_dc_reason', `there is no family $2; the families are'm4_dnl
_dc_each_family(` _dc_get(`name')'))')
_dc_error(`"$1" matches nothing: 'm4_defn(`_dc_reason'))')

# _dc_explain_word(WORD): if no family knows WORD, suggest the nearest value and list its axis.
m4_define(`_dc_explain_word',
`m4_ifelse(_dc_each_candidate(`m4_ifelse(_dc_unless_known(`$1'), `', `x')'), `',
  `_dc_start_nearest
  m4_define(`_dc_reason', `no value is called $1')
  _dc_each_candidate(`_dc_each(`axis', `_dc_each_early_value(`_dc_consider_value(`$1')')')')
  _dc_each_candidate(`_dc_each(`axis', `_dc_consider_slips(`$1')')')
  m4_ifelse(`$1', `winners', `m4_define(`_dc_reason', `no wisdom is compiled in; run make 'm4_dnl
`dc-tune DIECAST_WISDOM=tuned.wisdom, then add WISDOM(tuned.wisdom) to the manifest')')')')

# _dc_consider_slips(WORD): explain WORD if it is an integer value of the current axis without the
# axis's name, or two values that were separated only by a blank.
m4_define(`_dc_consider_slips',
`_dc_if_set(`word:'_dc_lower(_dc_of(`axis', `name'))`=$1',
  `m4_define(`_dc_reason', `an integer needs its axis; write '_dc_of(`axis', `name')`=$1')')
_dc_each_early_value(`_dc_consider_start(`$1', _dc_lower(_dc_of(`value', `name')))')')
m4_define(`_dc_consider_start',
`m4_regexp(`$1', `^$2\(.+\)', `_dc_if_set(`word:\1',
  `m4_define(`_dc_reason', `blanks do not separate values; write $2+\1 (and) or $2,\1 (or)')')')')

# _dc_consider_value(WORD): offer the current value if it is the nearest to WORD so far.
m4_define(`_dc_consider_value',
`_dc_if_nearer(`$1',
  _dc_lower(_dc_if_match(`$1', `=', `_dc_of(`axis', `name')=_dc_of(`value', `short')',
    `_dc_of(`value', `name')')),
  `m4_define(`_dc_reason', `no value is called $1; the nearest is '_dc_of(`value', `name')m4_dnl
` ('_dc_get(`name')` has '_dc_of(`axis', `name')`:'_dc_list_values`)')')')
