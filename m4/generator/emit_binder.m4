# Writes dc/NAME/dc_binder.inc, which dc_family.c includes once per built variant, under its macros.
# It converts the arguments to that variant's types and evaluates the manifest's expressions.
# diecast/generated/binder.h has the macros that it uses.

m4_define(`_dc_emit_binder',
`_dc_c_file(`dc/$1/dc_binder.inc')
static dc_status DC_OWN(dc_bind_)(dc_call *dc_this)
{
    const $1_args *dc_args = dc_this->args;
_dc_each(`arg', `_dc_from_line_of(`arg')
    _dc_if_array(`_dc_bind_array', `_dc_bind_scalar')
')m4_dnl
_dc_each(`precondition', `_dc_from_line_of(`precondition')
    if (!(_dc_of(`precondition', `condition'))) m4_dnl
return dc_refuse(dc_this, "%s", _dc_of(`precondition', `message'));
')m4_dnl
_dc_if_measures(`_dc_at(`pass', `1', `_dc_choose_measured_pass()')')m4_dnl
_dc_each(`derived', `_dc_from_line_of(`derived')
    DC_DERIVE(_dc_of(`derived', `name'), dc_given_`'_dc_of(`derived', `name'), m4_dnl
_dc_of(`derived', `type'), (_dc_of(`derived', `text')));
')m4_dnl
_dc_each(`tensor', `    dc_tensor_map dc_given_`'_dc_of(`tensor', `name');
')m4_dnl
_dc_if_set(`has attributes', `_dc_emit_attributes()')m4_dnl
    void *dc_parameters[] = m4_dnl
{_dc_each_parameter(`&_dc_if_array(`', `dc_given_')`'_dc_of(`arg', `name')')m4_dnl
_dc_each_extra(`&dc_given_`'_dc_of(`derived', `name')', `&dc_given_`'_dc_of(`tensor', `name')')m4_dnl
_dc_each_launch_argument(`, &dc_given_`'_dc_of(`arg', `name')')m4_dnl
_dc_if_set(`has attributes', `, dc_asked')};
_dc_if_set(`has strides', `_dc_emit_layouts()')m4_dnl
    const dc_array dc_arrays[] = {
_dc_each(`arg', `_dc_if_array(`_dc_from_line_of(`arg')
        DC_ARRAY(_dc_of(`arg', `name'), _dc_of(`arg', `access'), m4_dnl
_dc_as_bool(`arg', `optional'), m4_dnl
(_dc_if_has(`arg', `strides', `dc_span(&dc_layouts[_dc_of(`arg', `array')])',
  `_dc_each_dimension(`(int64_t)(_dc_of(`dimension', `text')) < 0 ? -1 : ')m4_dnl
(int64_t)(_dc_of(`arg', `length'))'))),
')')m4_dnl
        {0}};
_dc_each(`arg', `_dc_if_has(`arg', `alignment', `_dc_from_line(_dc_of(`arg', `alignment line'))
    DC_REQUIRE_ALIGNED(_dc_of(`arg', `name'), _dc_of(`arg', `array'), (_dc_of(`arg', `alignment')));
')')m4_dnl
#ifdef DC_HOSTED_ON
    dc_geometry *dc_passes = NULL;
    dc_this->maps = NULL;
#else
_dc_if(_dc_count(`tensor'), `_dc_emit_maps()')m4_dnl
    dc_geometry dc_passes[] = {
_dc_each(`pass', `_dc_if_measures(`_dc_choose_measured_pass()')m4_dnl
_dc_from_line(_dc_of(`pass', `block line'))
        {DC_EXTENT(_dc_of(`pass', `block')),
_dc_from_line(_dc_of(`pass', `grid line'))
         DC_EXTENT(_dc_of(`pass', `grid')),
_dc_if_has(`pass', `shared', `_dc_from_line(_dc_of(`pass', `shared line'))
         (int64_t)(_dc_of(`pass', `shared'))', `         0')},
')m4_dnl
    };
#endif
_dc_if_set(`has scratch', `    dc_this->scratch = dc_args->dc_scratch;
')m4_dnl
_dc_if_set(`size', `_dc_from_line(_dc_get(`size line'))
    const double dc_sizes[] = {_dc_get(`sizes')};
    DC_SET_SIZES(dc_sizes);',
  `    dc_this->size = m4_ifelse(_dc_get(`pass:1:cover')_dc_tuned_macro_in(_dc_get(`pass:1:grid'))m4_dnl
_dc_launch_word_in(_dc_get(`pass:1:grid')),
    `1', `DC_VOLUME(_dc_get(`pass:1:grid'))', `DC_SIZE_OF_ARRAYS');')
    return dc_proceed(dc_this, dc_parameters, dc_arrays, dc_passes);
}

_dc_each(`constant', `_dc_from_line_of(`constant')
static _dc_carrier(_dc_of(`constant', `type')) DC_OWN(dc_get_`'_dc_constant`'_)(void) m4_dnl
{ return _dc_upper(_dc_of(`constant', `name')); }
')m4_dnl
#ifdef DC_HOSTED_ON
DC_DECLARE_HOST_FUNCTION
#elif !defined(DC_GPU_ONLY)
DC_DECLARE_CPU_KERNEL
_dc_each(`isa', `DC_DECLARE_BODY(_dc_of(`isa', `name'))
')m4_dnl
#endif
static dc_variant DC_OWN(dc_variant_) = {
    .bind = DC_OWN(dc_bind_), DC_TRAITS
#ifdef DC_HOSTED_ON
    DC_HOST_CODE
#elif defined(DC_GPU_ONLY)
    DC_GPU_CODE
#else
    DC_GPU_CODE DC_CPU_KERNEL`'_dc_each(`isa', ` DC_BODY(_dc_of(`isa', `name'))')
#endif
};
')

# _dc_if_measures(THEN): does an expression use a count that depends on the device?
m4_define(`_dc_if_measures', `_dc_if_match(_dc_binder_text, _dc_device_count, `$1')')

# _dc_choose_measured_pass: make DC_OCCUPANCY and DC_RESIDENT_BLOCKS describe the current pass.
m4_define(`_dc_choose_measured_pass',
`#undef DC_MEASURED_PASS
#define DC_MEASURED_PASS m4_decr(_dc_pass), (dc_extent)DC_EXTENT(_dc_of(`pass', `block')), m4_dnl
(int64_t)(_dc_if_has(`pass', `shared', `_dc_of(`pass', `shared')', `0'))
#undef DC_MEASURED_CLUSTER
#define DC_MEASURED_CLUSTER (dc_extent)DC_EXTENT(_dc_cluster)
')

m4_define(`_dc_emit_attributes',
`    dc_attributes dc_asked[] = {
_dc_each(`pass', `_dc_if_has(`pass', `cluster', `_dc_from_line(_dc_of(`pass', `cluster line'))
')        {DC_EXTENT(_dc_cluster), _dc_as_bool(`pass', `cooperative'), m4_dnl
_dc_as_bool(`pass', `dependent')},
')    };
    dc_this->attributes = dc_asked;
')

m4_define(`_dc_emit_layouts',
`    const dc_layout dc_layouts[] = {
_dc_each(`arg', `_dc_if_array(`_dc_if_has(`arg', `strides', `_dc_from_line(_dc_of(`arg', `strides line'))
        {_dc_of(`arg', `rank'), {_dc_each_stride(`_dc_as_count(_dc_of(`dimension', `text'))')}, m4_dnl
{_dc_each_stride(`_dc_as_count(_dc_of(`dimension', `stride'))')}},', `        {0},')
')')    };
    dc_this->layouts = dc_layouts;
')

m4_define(`_dc_emit_maps',
`    const dc_map_request dc_maps[] = {
_dc_each(`tensor', `_dc_at(`arg', _dc_of(`tensor', `arg'), `_dc_from_line_of(`tensor')
        {"_dc_of(`tensor', `name')", &dc_given_`'_dc_of(`tensor', `name'), m4_dnl
&dc_arrays[_dc_of(`arg', `array')], m4_dnl
_dc_if_has(`arg', `strides', `&dc_layouts[_dc_of(`arg', `array')]', `NULL'), _dc_of(`arg', `rank'), m4_dnl
{_dc_each_in(`arg', `dimension', `(int64_t)(_dc_of(`dimension', `text')), ')}, m4_dnl
{_dc_map(`_dc_as_count', _dc_expand(`_dc_items'_dc_of(`tensor', `box')))}, m4_dnl
(int64_t)(_dc_of(`tensor', `swizzle')), (_dc_of(`tensor', `condition')) != 0},
')')        {0}};
    dc_this->maps = dc_maps;
')
m4_define(`_dc_as_count', ``(int64_t)($1), '')

m4_define(`_dc_bind_array',
`_dc_declare_as(_dc_of(`arg', `type'))_dc_of(`arg', `name') = m4_dnl
_dc_if_scratch(`NULL', `dc_args->_dc_of(`arg', `name')');')

# The kernel gets dc_given_NAME. The expressions see NAME, in 64 bits if it is an integer.
m4_define(`_dc_bind_scalar',
`_dc_if_varies(_dc_of(`arg', `type'), `DC_BIND_VARYING', `DC_BIND')`'m4_dnl
(_dc_of(`arg', `name'), dc_given_`'_dc_of(`arg', `name'), _dc_of(`arg', `type'));')
