# The statements that declare what the host computes for the kernel at each launch. The kernel gets
# these after its arguments: first each DERIVED, and then each TENSOR_MAP.

_dc_statement(`DERIVED(type, name, expression)', `3', `3',
`_dc_if_name(`$2', `a parameter', `_dc_claim_word(`$2', `the derived value $2')
  _dc_add(`derived', `name', `$2', `type', `$1', `text', `$3', `line', _dc_first_line)
  _dc_set(`derived named:$2', _dc_derived)')')

_dc_statement(`TENSOR_MAP(name, array, (box, ...), swizzle, condition), or fewer', `3', `5',
`_dc_if_name(`$1', `a tensor map', `_dc_claim_word(`$1', `the tensor map $1')
  _dc_at_named(`arg', `$2', `_dc_if_array(`_dc_add_map($@)',
    `_dc_error(`$2 is not an array declared above; put TENSOR_MAP after its IN, OUT, INOUT or 'm4_dnl
`SCRATCH')')')')')

# _dc_add_map(NAME, ARRAY, BOX, SWIZZLE, CONDITION), where ARRAY is the current argument.
m4_define(`_dc_add_map',
`m4_define(`_dc_box_rank', _dc_if_list(`$3', `_dc_count_items$3', `1'))
_dc_if(_dc_of(`arg', `rank')` > 5',
  `_dc_error(`$2 has over 5 dimensions, which is the most for a tensor map; multiply some together')',
  `_dc_if(_dc_box_rank` != '_dc_of(`arg', `rank'),
    `_dc_error(`the box of $1 needs a size for each dimension of $2, which has 'm4_dnl
_dc_of(`arg', `rank')`; list them in parentheses, in the same order')')')
_dc_add(`tensor', `name', `$1', `arg', _dc_arg, `box', _dc_if_list(`$3', ``$3'', ``($3)''),
  `swizzle', m4_ifelse(`$4', `', `0', ``$4''), `condition', m4_ifelse(`$5', `', `1', ``$5''),
  `line', _dc_first_line)')
m4_define(`_dc_count_items', `$#')

# _dc_each_extra(DERIVED-BODY, MAP-BODY): expand a body for each of these parameters, after a comma.
# _dc_parameter goes on counting from _dc_each_parameter.
m4_define(`_dc_each_extra',
`_dc_each(`derived', `_dc_next_parameter(), $1')_dc_each(`tensor', `_dc_next_parameter(), $2')')
m4_define(`_dc_next_parameter', `m4_define(`_dc_parameter', m4_incr(_dc_parameter))')

# _dc_tensor_text: the expressions of the current tensor map.
m4_define(`_dc_tensor_text',
`_dc_of(`tensor', `box') _dc_of(`tensor', `swizzle') _dc_of(`tensor', `condition')')

## The counts that depend on the device

m4_define(`_dc_device_count', ``\<DC_\(MULTIPROCESSORS\|OCCUPANCY\|RESIDENT_BLOCKS\)\>'')

# _dc_launch_word_in(TEXT): a word of C TEXT that has no value before a launch, or nothing.
m4_define(`_dc_launch_word_in',
`m4_regexp(m4_regexp(`$1', _dc_device_count, ``\& '')_dc_each_named_in(_dc_without_members(`$1'),
  `derived', `_dc_of(`derived', `name') '), `\w+', ``\&'')')

# _dc_refuse_launch_word(TEXT, WHAT): report such a word in WHAT, which is evaluated earlier.
m4_define(`_dc_refuse_launch_word',
`m4_ifelse(_dc_launch_word_in(`$1'), `', `',
  `_dc_error(`$2 cannot use '_dc_launch_word_in(`$1')`, which has no value until the launch; 'm4_dnl
`only DERIVED, SCRATCH, TENSOR_MAP and the geometry can')')')
