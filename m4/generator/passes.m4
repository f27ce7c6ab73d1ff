# The statements that declare a family's kernels, called passes, and their geometry.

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

_dc_statement(`CLUSTER(x, y, z), or fewer', `1', `3',
`_dc_set_geometry(`cluster', `CLUSTER', _dc_extent($@))_dc_set(`has attributes')')

_dc_statement(`COOPERATIVE()', `0', `0',
`_dc_put(`pass', `cooperative', `1')_dc_set(`has attributes')')

_dc_statement(`DEPENDENT()', `0', `0',
`_dc_put(`pass', `dependent', `1')_dc_set(`has attributes')_dc_set(`has dependent')')

# _dc_cluster: the extent of the current pass's cluster.
m4_define(`_dc_cluster', `_dc_if_has(`pass', `cluster', `_dc_of(`pass', `cluster')', ``1, 1, 1'')')

# _dc_set_geometry(FIELD, STATEMENT, TEXT): set a field of the current pass, once.
m4_define(`_dc_set_geometry',
`_dc_if_has(`pass', `$1',
  `_dc_error(`a kernel has only one $2; remove one, or start another kernel with PASS')',
  `_dc_put(`pass', `$1', `$3', `$1 line', _dc_first_line)')')

# _dc_extent(X, Y, Z): three parenthesized expressions, 1 where none is given.
m4_define(`_dc_extent',
``($1), ('m4_ifelse(`$2', `', `1', ``$2'')`), ('m4_ifelse(`$3', `', `1', ``$3'')`)'')
