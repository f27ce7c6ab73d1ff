# Has variants.awk list a family's variants and select those to build. Only those get a record in
# the list variant, under their ids, so a variant that is not built costs m4 nothing.

# _dc_enumerate: give the family to variants.awk, and run the calls that it prints. The family goes
# by way of the debug file, which is the only file that m4 can write.
m4_define(`_dc_enumerate',
`m4_define(`_dc_family_text', _dc_family_lines)
m4_debugfile(`/dev/fd/3')m4_dumpdef(`_dc_family_text')m4_debugfile
m4_esyscmd(`sh "$DC_SCRIPTS/variants.sh"')
m4_ifelse(m4_sysval, `0', `', `m4_m4exit(1)')')

m4_define(`_dc_family_lines',
`_dc_start_line(`family', _dc_get(`name'), _dc_get(`pass:1:line'), _dc_max_variants,
  _dc_get(`wisdom'), m4_defn(`_dc_candidate'))m4_dnl
_dc_each(`axis', `_dc_axis_lines')_dc_each(`macro', `_dc_macro_line')m4_dnl
_dc_each(`lookalike', `_dc_record_line(`claim', `lookalike', `name', `what')')m4_dnl
_dc_each(`requirement', `_dc_record_line(`require', `requirement', `line', `condition')')m4_dnl
_dc_each(`rule',
  `_dc_record_line(`rule', `rule', `line', `condition', `kind', `setting', `hosted')')m4_dnl
_dc_each(`term', `_dc_record_line(`term', `term', `number', `verdict', `winners')m4_dnl
_dc_of(`term', `words')')')

m4_define(`_dc_axis_lines',
`_dc_record_line(`axis', `axis', `name', `searched', `integral')_dc_each_value(`_dc_value_line')')
m4_define(`_dc_value_line',
``
value'_dc_field(_dc_of(`value', `name'))_dc_field(_dc_of(`value', `short'))m4_dnl
_dc_field(_dc_of(`value', `text'))_dc_for(`_dc_column', `1', _dc_of(`axis', `attributes'),
  `_dc_field(_dc_of(`value', `text'_dc_column))')')
m4_define(`_dc_macro_line',
`_dc_if_has(`macro', `axis',
  `_dc_record_line(`macro', `macro', `name', `axis')m4_dnl
_dc_field(m4_substr(_dc_of(`macro', `field'), `4'))',
  `_dc_record_line(`constant', `macro', `name')_dc_at(`constant', _dc_of(`macro', `constant'),
    `_dc_field(_dc_of(`constant', `type'))_dc_field(_dc_of(`constant', `text'))')')')

# _dc_start_line(WORD, TEXT...), _dc_record_line(WORD, LIST, FIELD...): start a line with WORD, and
# add the texts, or those fields of the current record. _dc_field(TEXT) adds one more.
m4_define(`_dc_start_line', ``
$1'_dc_map(`_dc_field', m4_shift($@))')
m4_define(`_dc_record_line', ``
$1'm4_define(`_dc_line_list', `$2')_dc_map(`_dc_record_field', m4_shift(m4_shift($@)))')
m4_define(`_dc_record_field', `_dc_field(_dc_of(m4_defn(`_dc_line_list'), `$1'))')
m4_define(`_dc_field', m4_format(```%c$1''', `9'))

# _dc_add_variant(ID, NAME, VALUES, FIELD, TEXT, ...): a selected variant, with the fields that the
# rules give it.
m4_define(`_dc_add_variant',
`_dc_add(`selected', `id', `$1')'m4_dnl
_dc_set_code(`variant:$1:name', `$2')_dc_set_code(`variant:$1:values', `$3')m4_dnl
`m4_ifelse(`$#', `3', `',
  `m4_define(`_dc_variant', `$1')_dc_put(`variant', m4_shift(m4_shift(m4_shift($@))))')')

## The current variant

# _dc_symbol_of(NAME): the C name of a variant or an image. Two underscores keep bwd+f32 of conv
# apart from f32 of conv_bwd, and from a helper called conv_bwd_f32.
m4_define(`_dc_symbol_of', `_dc_get(`name')`__'m4_translit(``$1'', `+', `_')')
m4_define(`_dc_variant_symbol', `_dc_symbol_of(_dc_of(`variant', `name'))')

# _dc_stem: what the names of the variant's files start with. That is its name, unless a file name,
# which has at most 255 bytes, could not hold it.
m4_define(`_dc_stem',
`_dc_if(m4_len(_dc_of(`variant', `name'))` <= 200', `_dc_of(`variant', `name')',
  ``dc_variant'_dc_variant')')

# _dc_min_arch: of the current variant; 0 if it has none.
m4_define(`_dc_min_arch', `m4_eval(_dc_of(`variant', `arch')` + 0')')

# _dc_each_selected(BODY): expand BODY for each variant that is to be built, in order of id.
m4_define(`_dc_each_selected',
`_dc_each(`selected', `_dc_at(`variant', _dc_of(`selected', `id'), `$1')')')

# _dc_each_kernel(BODY), _dc_each_hosted(BACK-END, BODY): expand BODY for each selected variant that
# is a kernel, or that is a host function of BACK-END.
m4_define(`_dc_each_kernel', `_dc_each_hosted(`', `$1')')
m4_define(`_dc_each_hosted',
`_dc_each_selected(`m4_ifelse(_dc_of(`variant', `hosted'), `$1', `$2')')')

# _dc_each_cpu_kernel(BODY): like _dc_each_kernel, without the variants that are GPU_ONLY.
m4_define(`_dc_each_cpu_kernel', `_dc_each_kernel(`_dc_if_has(`variant', `gpu', `', `$1')')')

# _dc_value_on(AXIS): the number of the value that the current variant has on AXIS. For speed,
# _dc_prepare_value_on writes a macro for each axis, which picks that axis's argument.
m4_define(`_dc_value_on', `_dc_value_on$1(_dc_expand(_dc_of(`variant', `values')))')
m4_define(`_dc_prepare_value_on',
`_dc_each(`axis', `m4_define(`_dc_value_on'_dc_axis, `$'m4_incr(_dc_axis))')')

# _dc_text_on(AXIS, FIELD): a field of the value that the current variant has on AXIS.
m4_define(`_dc_text_on', `_dc_get(`value:'_dc_value_on(`$1')`:$2')')

## Answers. TUNE siblings have one answer, and share the reference, cases and hooks of the first
## that is selected.

m4_define(`_dc_gather_answers',
`m4_define(`_dc_answer_key', ``answer of:''_dc_each(`axis',
  `m4_ifelse(_dc_of(`axis', `kind'), `DC_TUNE', `', ``_dc_value_on('_dc_axis`):'')'))m4_dnl
_dc_each_selected(`_dc_find_answer(_dc_answer_key)')')

# _dc_find_answer(KEY): give the current variant its answer. Only siblings have the same KEY.
m4_define(`_dc_find_answer',
`_dc_if_set(`$1', `', `_dc_set(`$1', _dc_variant_symbol)m4_dnl
_dc_add(`answer', `stem', _dc_stem, `symbol', _dc_variant_symbol,
  `variant', _dc_variant)')m4_dnl
_dc_put(`variant', `answer', _dc_get(`$1'))')
