# The statements that name a family and its files.

_dc_statement(`FAMILY(name, source)', `2', `2',
`_dc_once(`name', `FAMILY', `_dc_if_name(`$1', `a family',
  `_dc_if_listed(`$1', `_dc_header_names',
    `_dc_error(`$1.h would hide the system header of that name; rename the family')')
  _dc_if_match(`$1', `__', `_dc_error(`the name $1 has two underscores together; remove one')')
  _dc_if(m4_len(`$1')` > 200', `_dc_error(`the name has over 200 characters; shorten it')')
  m4_ifdef(`family:'_dc_lower(`$1'),
    `_dc_error(`the family $1 is also in 'm4_defn(`family:'_dc_lower(`$1'))`; rename one')')
  m4_define(`family:'_dc_lower(`$1'), _dc_get(`manifest'))
  _dc_set(`name', `$1')_dc_set(`NAME', _dc_upper(`$1'))_dc_set(`place', m4_defn(`_dc_place'))
  _dc_map(`_dc_claim_interface', `args', `kernels', `find', `id', `name', `built', `best', `run',
    `where', `prepare', `can_run', `scratch_bytes', `reference')
  _dc_add(`pass', `name', `dc_main', `line', _dc_first_line)
  _dc_map(`_dc_claim_constant', `NONE', `COUNT', `VARIANT')
  _dc_if_file(`$2', `_dc_set(`source', `$2')')')')')

m4_define(`_dc_claim_interface', `_dc_claim(_dc_get(`name')`_$1', `the generated header')')
m4_define(`_dc_claim_constant', `_dc_claim(_dc_get(`NAME')`_$1', `the generated header')')

# _dc_once(KEY, STATEMENT, THEN): expand THEN unless the family already has KEY.
m4_define(`_dc_once', `_dc_if_set(`$1', `_dc_error(`a family has only one $2; remove one')', `$3')')

_dc_statement(`TABLE(name)', `1', `1',
`_dc_once(`table', `TABLE', `_dc_if_name(`$1', `the table',
  `_dc_claim_word(`$1', `the table')_dc_set(`table', `$1')')')')

_dc_statement(`HEADER(file)', `1', `1',
`m4_ifelse(`$1', _dc_get(`name')`.h',
  `_dc_error(`$1 is the name of the generated header; rename yours')',
  `_dc_if_file(`$1', `_dc_add(`header', `path', `$1')')')')

_dc_statement(`CPU(source, instruction set, ...)', `1', _dc_many,
`_dc_once(`cpu source', `CPU', `_dc_if_file(`$1', `_dc_set(`cpu source', `$1')')
  _dc_add_isa(`portable')m4_ifelse(`$#', `1', `', `_dc_map(`_dc_add_isa', m4_shift($@))')')')

m4_define(`_dc_add_isa',
`_dc_if_match(`$1', `^\(portable\|avx2\|avx512\)$',
  `_dc_if_set(`has isa:$1', `', `_dc_set(`has isa:$1')_dc_add(`isa', `name', `$1')')',
  `_dc_error(`unknown instruction set $1; write avx2 or avx512')')')

_dc_statement(`REFERENCE(source)', `1', `1',
`_dc_once(`reference', `REFERENCE', `_dc_if_file(`$1', `_dc_set(`reference', `$1')')')')

_dc_statement(`WISDOM(file)', `1', `1',
`_dc_once(`wisdom', `WISDOM', `_dc_if_file(`$1',
  `_dc_if_candidate(`', `_dc_set(`wisdom', _dc_from_folder(`$1'))')',
  `, and an empty file will do until dc-tune has filled it')')')

# _dc_if_candidate(THEN, ELSE): is this build of one combination, for the tuner?
m4_define(`_dc_if_candidate', `m4_ifelse(m4_defn(`_dc_candidate'), `', `$2', `$1')')

_dc_statement(`BATCH(symbol, ...), or no symbol', `0', _dc_many,
`_dc_set(`batched')m4_ifelse(`$#', `0', `', `_dc_map(`_dc_add_own_symbol', $@)')')

m4_define(`_dc_add_own_symbol',
`_dc_if_name(m4_patsubst(``$1'', `^_+\(.\)', `\1'), `a symbol of BATCH',
  `_dc_claim_word(`$1', `the symbol $1 of BATCH')_dc_add(`own', `name', `$1')')')
