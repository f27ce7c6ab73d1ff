# The statements of a manifest, other than the axes. docs/manifest.md is their manual.
# Types and expressions are kept as text, with their line, for the C compiler to judge.

## The family and its files

_dc_statement(`FAMILY(name, source)', `2', `2',
`_dc_once(`name', `FAMILY', `_dc_if_name(`$1', `a family',
  `_dc_if_listed(`$1', `_dc_header_names',
    `_dc_error(`$1.h would hide the system header of that name; rename the family')')
  m4_ifdef(`family:'_dc_lower(`$1'),
    `_dc_error(`the family $1 is also in 'm4_defn(`family:'_dc_lower(`$1'))`; rename one')')
  m4_define(`family:'_dc_lower(`$1'), _dc_get(`manifest'))
  _dc_set(`name', `$1')_dc_set(`NAME', _dc_upper(`$1'))_dc_set(`place', m4_defn(`_dc_place'))
  _dc_map(`_dc_claim_interface', `args', `kernels', `find', `id', `name', `built', `best', `run',
    `where')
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

## Arguments. An arg record has: name, type, line, and for an array, access and length.

_dc_statement(`ARG(type, name)', `2', `2', `_dc_add_argument(`$1', `$2')')
_dc_statement(`IN(type, name, length)', `3', `3', `_dc_add_argument($@, `DC_IN')')
_dc_statement(`OUT(type, name, length)', `3', `3', `_dc_add_argument($@, `DC_OUT')')
_dc_statement(`INOUT(type, name, length)', `3', `3', `_dc_add_argument($@, `DC_INOUT')')

# _dc_add_argument(TYPE, NAME, LENGTH, ACCESS)
m4_define(`_dc_add_argument',
`_dc_if_name(`$2', `an argument',
  `_dc_if_set(`arg named:$2', `_dc_error(`there is already an argument $2; rename one')',
    `_dc_set(`arg named:$2')_dc_claim_word(`$2', `the argument $2')
    _dc_add(`arg', `name', `$2', `type', `$1', `line', _dc_first_line, `length', `$3',
      `access', `$4')')')')

# _dc_if_array(THEN, ELSE): branch on the current argument.
m4_define(`_dc_if_array', `m4_ifelse(_dc_of(`arg', `access'), `', `$2', `$1')')

_dc_statement(`PRECONDITION(condition, "what the caller must do")', `2', `2',
`_dc_add(`precondition', `condition', `$1', `message', `$2', `line', _dc_first_line)
_dc_if_match(`$2', `^".*"$', `',
  `_dc_error(`the message of PRECONDITION is a C string; put it in double quotes')')')

## Geometry

_dc_statement(`BLOCK(x, y, z), or fewer', `1', `3',
`_dc_once(`block', `BLOCK', `_dc_set_extent(`block', $@)')')

_dc_statement(`COVER(x, y, z), or fewer', `1', `3',
`_dc_once(`grid', `COVER or GRID', `_dc_set_extent(`grid', $@)_dc_set(`cover')')')

_dc_statement(`GRID(x, y, z), or fewer', `1', `3',
`_dc_once(`grid', `COVER or GRID', `_dc_set_extent(`grid', $@)')')

_dc_statement(`DYNAMIC_SHARED(bytes)', `1', `1',
`_dc_once(`shared', `DYNAMIC_SHARED',
  `_dc_set(`shared', `$1')_dc_set(`shared line', _dc_first_line)')')

# _dc_set_extent(KEY, X, Y, Z): store three parenthesized expressions, 1 where none is given.
m4_define(`_dc_set_extent',
`_dc_set(`$1', `($2), ('m4_ifelse(`$3', `', `1', ``$3'')`), ('m4_ifelse(`$4', `', `1', ``$4'')`)')
_dc_set(`$1 line', _dc_first_line)')

## Cases

_dc_statement(`CASE(name, argument = value, ...)', `1', _dc_many,
`_dc_if_name(`$1', `a case',
  `_dc_if_set(`case named:$1', `_dc_error(`there is already a case $1; rename one')')
  _dc_set(`case named:$1')
  m4_ifelse(`$#', `1', `', `_dc_map(`_dc_add_setting', m4_shift($@))')')')

m4_define(`_dc_add_setting',
`_dc_if_match(`$1', `^\w+\(\.\w+\)* *= *[^ =]',
  `_dc_add(`setting', `arg', m4_regexp(`$1', `^\w+', ``\&''), `line', _dc_first_line)',
  `_dc_error(`"$1" sets nothing; write argument = value')')')

## The whole

# _dc_finish_family: the checks that need every statement.
m4_define(`_dc_finish_family',
`_dc_if(_dc_count(`arg')` == 0',
  `_dc_error(`the family has no arguments; add ARG, IN, OUT or INOUT')')
_dc_if_set(`block', `', `_dc_error(`the family has no block size; add BLOCK(threads)')')
_dc_if_set(`grid', `', `_dc_error(`the family has no grid; add COVER(count) or GRID(blocks)')')
_dc_each(`arg', `_dc_if_array(`', `_dc_if_type_varies(`_dc_if_match(_dc_of(`arg', `type'), `\*',
  `_dc_blame_line(_dc_of(`arg', `line'))
  _dc_error(_dc_of(`arg', `name')` points to a type that varies; declare it 'm4_dnl
`with IN, OUT or INOUT')')')')')
_dc_each(`arg',
  `_dc_check_case_of_axes(_dc_of(`arg', `type')` '_dc_of(`arg', `length'), _dc_of(`arg', `line'))')
_dc_each(`precondition',
  `_dc_check_case_of_axes(_dc_of(`precondition', `condition'), _dc_of(`precondition', `line'))')
_dc_map(`_dc_check_case_in', `block', `grid', `shared')
_dc_each(`setting', `_dc_if_set(`arg named:'_dc_of(`setting', `arg'), `',
  `_dc_blame_line(_dc_of(`setting', `line'))
  _dc_error(`CASE sets '_dc_of(`setting', `arg')`, which is not an argument; check the name')')')')

m4_define(`_dc_check_case_in', `_dc_check_case_of_axes(_dc_get(`$1'), _dc_get(`$1 line'))')

# _dc_check_case_of_axes(TEXT, LINE): an axis written in lower case in C TEXT is a slip, unless an
# argument has its name or a header may.
m4_define(`_dc_check_case_of_axes',
`_dc_if(_dc_count(`header'), `', `_dc_each(`axis',
  `_dc_if_set(`arg named:'_dc_of(`axis', `name'), `',
    `m4_ifelse(_dc_of(`axis', `name'), _dc_of(`axis', `macro'), `',
      `_dc_if_match(`$1', `\<'_dc_of(`axis', `name')`\>',
        `_dc_blame_line(`$2')
        _dc_error(`in C, the axis '_dc_of(`axis', `name')` is the macro 'm4_dnl
_dc_of(`axis', `macro')`; write that')')')')')')')

# _dc_if_mentions(TEXT, LIST, FIELD, THEN, ELSE): does C TEXT use FIELD of any record as a word?
m4_define(`_dc_if_mentions',
`m4_ifelse(_dc_each(`$2', `_dc_if_match(`$1', `\<'_dc_of(`$2', `$3')`\>', `x')'), `', `$5', `$4')')
