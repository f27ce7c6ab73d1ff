# Applies VARIANTS, by setting the field selected of variants and the key start of families.

# _dc_select(SELECTOR): apply its terms in order. _dc_selector keeps it, in lower case and without
# blanks.
m4_define(`_dc_select',
`m4_define(`_dc_place', `VARIANTS')
m4_define(`_dc_selector', m4_translit(``$1'', `A-Z ', `a-z'))
_dc_if_match(m4_defn(`_dc_selector'), `[^-a-z0-9_+,=:*]',
  `_dc_error(`"$1" has the character 'm4_regexp(m4_defn(`_dc_selector'), `[^-a-z0-9_+,=:*]+',
    ``"\&"'')`; join values with + (and) or a comma (or), and start a term with - to remove it')',
  `_dc_map(`_dc_read_term', _dc_split(m4_defn(`_dc_selector'), `,'))')')

# _dc_read_term(TERM): [-][FAMILY:]WORD+WORD...
m4_define(`_dc_read_term',
`m4_ifelse(`$1', `', `',
  `m4_regexp(`$1', `^\(-?\)\(\([^:]*\):\)?\(.*\)', `_dc_apply_term(`$1', `\1', `\3', `\4')')')')

# _dc_apply_term(TERM, SIGN, FAMILY, WORDS): set selected to _dc_verdict in each variant that TERM
# matches. If TERM matches none, _dc_explain_term finds the reason in these macros:
#
#   _dc_clash              an axis of which the term has two values
#   _dc_excluded           the condition of a REQUIRE that rules out a match
#   _dc_unhelpful_wisdom   a WISDOM file that does not list a variant which would otherwise match
m4_define(`_dc_apply_term',
`m4_define(`_dc_matched', `0')m4_define(`_dc_clash')m4_define(`_dc_excluded')
m4_define(`_dc_unhelpful_wisdom')
m4_define(`_dc_verdict', m4_ifelse(`$2', `-', `0', `1'))
m4_define(`_dc_named_family', `$3')
_dc_each_candidate(`_dc_apply_to_family(_dc_split(`$4', `+'))')
_dc_if(_dc_matched, `', `_dc_explain_term(`$1', `$3', `$4')')')

# _dc_each_candidate(BODY): expand BODY for each family that the term could mean.
m4_define(`_dc_each_candidate',
`_dc_each_family(`m4_ifelse(m4_defn(`_dc_named_family'), `', `$1',
  `_dc_if_like(_dc_lower(_dc_get(`name')), m4_defn(`_dc_named_family'), `$1')')')')

# _dc_if_like(TEXT, PATTERN, THEN): * in PATTERN stands for anything.
m4_define(`_dc_if_like', `_dc_if_match(`$1', `^'m4_patsubst(``$2'', `\*+', `.*')`$', `$3')')

# _dc_apply_to_family(WORD...): apply the term if every word names something in this family.
m4_define(`_dc_apply_to_family',
`m4_ifelse(_dc_map(`_dc_unless_known', $@), `',
  `_dc_each(`axis', `_dc_put(`axis', `wanted', `')')
  m4_define(`_dc_only_winners', _dc_map(`_dc_load_winners', $@))
  _dc_if_set(`start', `', `_dc_set(`start', m4_eval(!_dc_verdict))')
  _dc_want($@, `.')')')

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

# _dc_load_winners(WORD): if WORD is such a restriction, set the key winner:NAME for each variant in
# the WISDOM file, and expand to x.
m4_define(`_dc_load_winners',
`_dc_if_winners(`$1', `_dc_discard(m4_esyscmd(`DC_FAMILY='_dc_get(`name')m4_dnl
` awk -f "$DC_SCRIPTS/winners.awk" <'_dc_get(`wisdom')))x')')

# _dc_want(WORD..., .): for each value that the first WORD names, fix that value's axis and recurse
# on the other WORDs. When no WORD is left, mark the variants that have the fixed values.
m4_define(`_dc_want',
`m4_ifelse(`$1', `.', `_dc_mark(`1', `0')', `_dc_if_whole_family(`$1', `_dc_want(m4_shift($@))',
  `_dc_each_meaning(`$1', `_dc_pin_axis(_dc_of(`value', `axis'), _dc_value, m4_shift($@))')')')')

# _dc_pin_axis(AXIS, VALUE, WORD..., .): go on to the other WORDs with AXIS fixed at VALUE.
m4_define(`_dc_pin_axis',
`m4_ifelse(_dc_get(`axis:$1:wanted'), `$2', `_dc_want(m4_shift(m4_shift($@)))',
  _dc_get(`axis:$1:wanted'), `',
  `_dc_set(`axis:$1:wanted', `$2')_dc_want(m4_shift(m4_shift($@)))_dc_set(`axis:$1:wanted', `')',
  `m4_define(`_dc_clash', _dc_get(`axis:$1:name'))')')

# _dc_mark(AXIS, CELL): mark the variants that have the wanted values. CELL is the part of the cell
# number that comes from the axes before AXIS.
m4_define(`_dc_mark',
`_dc_if(`$1 <= '_dc_count(`axis'),
  `_dc_at(`axis', `$1', `m4_ifelse(_dc_of(`axis', `wanted'), `',
    `_dc_each_value(`_dc_mark_value($@, _dc_value)')',
    `_dc_mark_value($@, _dc_of(`axis', `wanted'))')')',
  `_dc_mark_variant(_dc_get(`cell:$2'))')')
m4_define(`_dc_mark_value',
`_dc_mark(m4_incr(`$1'), m4_eval(`$2 + ($3 - '_dc_of(`axis', `first')`) * 'm4_dnl
_dc_of(`axis', `stride')))')

# _dc_mark_variant(CONTENT): CONTENT is what a cell holds: an id, or minus the number of the
# requirement that excludes the cell.
m4_define(`_dc_mark_variant',
`m4_ifelse(m4_index(`$1', `-'), `0',
  `m4_define(`_dc_excluded', _dc_get(`requirement:'m4_substr(`$1', `1')`:condition'))',
  `m4_ifelse(_dc_only_winners, `', `_dc_match_variant(`$1')',
    `_dc_if_set(`winner:'_dc_lower(_dc_get(`variant:$1:name')), `_dc_match_variant(`$1')',
      `m4_define(`_dc_unhelpful_wisdom', _dc_get(`wisdom'))')')')')
m4_define(`_dc_match_variant',
`m4_define(`_dc_matched', `1')_dc_at(`variant', `$1',
  `_dc_put(`variant', `selected', _dc_verdict)')')

## Terms that match nothing

# _dc_explain_term(TERM, FAMILY, WORDS): report why TERM matches nothing. Each reason here overrides
# the earlier ones.
m4_define(`_dc_explain_term',
`m4_define(`_dc_reason', m4_ifelse(
  m4_defn(`_dc_excluded')m4_defn(`_dc_clash'), `',
    ``no one family has all of these values; use a comma for "or"'',
  m4_defn(`_dc_excluded'), `',
    ``a variant has one value of 'm4_defn(`_dc_clash')`; use a comma for "or"'',
  ``REQUIRE('m4_defn(`_dc_excluded')`) rules it out; choose other values''))
m4_ifelse(m4_defn(`_dc_unhelpful_wisdom'), `', `',
  `m4_define(`_dc_reason', m4_defn(`_dc_unhelpful_wisdom')m4_dnl
` names none of these; run: make dc-tune DIECAST_WISDOM='m4_defn(`_dc_unhelpful_wisdom'))')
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
