# The statements of a manifest, other than those of axes.m4, rules.m4 and cases.m4.
# docs/manifest.md is their manual.
# Types and expressions are kept as text, with their line, for the C compiler to judge.

## The family and its files

_dc_statement(`FAMILY(name, source)', `2', `2',
`_dc_once(`name', `FAMILY', `_dc_if_name(`$1', `a family',
  `_dc_if_listed(`$1', `_dc_header_names',
    `_dc_error(`$1.h would hide the system header of that name; rename the family')')
  _dc_if_match(`$1', `__', `_dc_error(`the name $1 has two underscores together; remove one')')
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
`_dc_once(`wisdom', `WISDOM', `_dc_if_file(`$1', `_dc_set(`wisdom', _dc_from_folder(`$1'))',
  `, and an empty file will do until dc-tune has filled it')')')

_dc_statement(`BATCH(symbol, ...), or no symbol', `0', _dc_many,
`_dc_set(`batched')m4_ifelse(`$#', `0', `', `_dc_map(`_dc_add_own_symbol', $@)')')

m4_define(`_dc_add_own_symbol',
`_dc_if_name(m4_patsubst(_dc_quoted(`$1'), `^_+\(.\)', `\1'), `a symbol of BATCH',
  `_dc_claim_word(`$1', `the symbol $1 of BATCH')_dc_add(`own', `name', `$1')')')

## Arguments. An arg record has: name, type, line, and for an array, access and length. It may have
## the fields optional and launch only.

_dc_statement(`ARG(type, name)', `2', `2', `_dc_add_argument(`$1', `$2')')
_dc_statement(`LAUNCH_ARG(type, name)', `2', `2',
`_dc_add_argument(`$1', `$2')_dc_put(`arg', `launch only', `1')')
_dc_statement(`IN(type, name, length)', `3', `3', `_dc_add_argument($@, `DC_IN')')
_dc_statement(`OUT(type, name, length)', `3', `3', `_dc_add_argument($@, `DC_OUT')')
_dc_statement(`INOUT(type, name, length)', `3', `3', `_dc_add_argument($@, `DC_INOUT')')
_dc_statement(`SCRATCH(type, name, length)', `3', `3',
`_dc_add_argument($@, `DC_SCRATCH')_dc_set(`has scratch')')

# _dc_add_argument(TYPE, NAME, LENGTH, ACCESS)
m4_define(`_dc_add_argument',
`_dc_if_name(`$2', `an argument',
  `_dc_if_set(`arg named:$2', `_dc_error(`there is already an argument $2; rename one')',
    `_dc_claim_word(`$2', `the argument $2')
    _dc_add(`arg', `name', `$2', `type', `$1', `line', _dc_first_line, `length', `$3',
      `access', `$4')
    _dc_set(`arg named:$2', _dc_arg)')')')

_dc_statement(`OPTIONAL(array, ...)', `1', _dc_many, `_dc_map(`_dc_make_optional', $@)')

m4_define(`_dc_make_optional',
`_dc_if_match(_dc_get(`arg:'_dc_get(`arg named:$1')`:access'), `IN\|OUT',
  `_dc_set(`arg:'_dc_get(`arg named:$1')`:optional', `1')',
  `_dc_error(`$1 is not an array declared above; put OPTIONAL after its IN, OUT or INOUT')')')

# _dc_if_array(THEN, ELSE), _dc_if_scratch(THEN, ELSE): branch on the current argument.
m4_define(`_dc_if_array', `m4_ifelse(_dc_of(`arg', `access'), `', `$2', `$1')')
m4_define(`_dc_if_scratch', `m4_ifelse(_dc_of(`arg', `access'), `DC_SCRATCH', `$1', `$2')')

# _dc_each_parameter(BODY): expand BODY for each argument that the kernel gets, with commas between.
# _dc_parameter counts them from 0.
m4_define(`_dc_each_parameter',
`m4_define(`_dc_parameter', `-1')_dc_each(`arg', `m4_ifelse(_dc_of(`arg', `launch only'), `',
  `m4_define(`_dc_parameter', m4_incr(_dc_parameter))m4_ifelse(_dc_parameter, `0', `',
    ``, '')$1')')')

# _dc_each_launch_argument(BODY): the others, which _dc_parameter goes on to count. Only DC_INPUTS
# gets these.
m4_define(`_dc_each_launch_argument',
`_dc_each(`arg', `m4_ifelse(_dc_of(`arg', `launch only'), `', `',
  `m4_define(`_dc_parameter', m4_incr(_dc_parameter))$1')')')

_dc_statement(`PRECONDITION(condition, "what the caller must do")', `2', `2',
`_dc_add(`precondition', `condition', `$1', `message', `$2', `line', _dc_first_line)
_dc_if_match(`$2', `^".*"$', `',
  `_dc_error(`the message of PRECONDITION is a C string; put it in double quotes')')')

## Passes and their geometry. A pass record has: name, line, block, grid, shared, a line for each of
## these three, and cover. FAMILY starts the first.

_dc_statement(`PASS(name)', `1', `1',
`_dc_if_name(`$1', `a pass',
  `_dc_if_set(`pass named:$1', `_dc_error(`there is already a pass $1; rename one')')
  _dc_set(`pass named:$1')_dc_add(`pass', `name', `$1', `line', _dc_first_line)')')

_dc_statement(`BLOCK(x, y, z), or fewer', `1', `3',
`_dc_set_geometry(`block', `BLOCK', _dc_extent($@))')

_dc_statement(`COVER(x, y, z), or fewer', `1', `3',
`_dc_set_geometry(`grid', `COVER or GRID', _dc_extent($@))_dc_put(`pass', `cover', `1')')

_dc_statement(`GRID(x, y, z), or fewer', `1', `3',
`_dc_set_geometry(`grid', `COVER or GRID', _dc_extent($@))')

_dc_statement(`DYNAMIC_SHARED(bytes)', `1', `1',
`_dc_set_geometry(`shared', `DYNAMIC_SHARED', `$1')')

# _dc_set_geometry(FIELD, STATEMENT, TEXT)
m4_define(`_dc_set_geometry',
`m4_ifelse(_dc_of(`pass', `$1'), `', `_dc_put(`pass', `$1', `$3', `$1 line', _dc_first_line)',
  `_dc_error(`a kernel has only one $2; remove one, or start another kernel with PASS')')')

# _dc_extent(X, Y, Z): three parenthesized expressions, 1 where none is given.
m4_define(`_dc_extent',
``($1), ('m4_ifelse(`$2', `', `1', ``$2'')`), ('m4_ifelse(`$3', `', `1', ``$3'')`)'')
