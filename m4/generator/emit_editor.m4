# Writes dc/NAME/dc_editor_ID.h, for each variant that is the first to use its source. It has what
# comes before the source in the variant's translation unit, so that an editor can read the source
# alone. m4/make/editor.mk uses these files.

m4_define(`_dc_emit_editor_headers',
`_dc_if_set(`rule:count', `_dc_each_selected(`_dc_if_set(`edited:'_dc_source, `',
    `_dc_emit_editor_header(`$1')')')',
  `_dc_if(_dc_count(`selected'), `_dc_at(`variant', _dc_get(`selected:1:id'),
    `_dc_emit_editor_header(`$1')')')')')

m4_define(`_dc_emit_editor_header',
`_dc_set(`edited:'_dc_source)_dc_set(`edited', _dc_get(`edited')` '_dc_variant`:'m4_dnl
_dc_if_has(`variant', `hosted', `host', `m4_ifelse(_dc_of(`variant', `gpu')_dc_if_set(`has entries', `1'),
  `', `kernel', `cuda')')`:'_dc_source)m4_dnl
_dc_c_file(`dc/$1/dc_editor_'_dc_variant`.h')
_dc_emit_prelude()m4_dnl
#if !defined(DC_AS_REFERENCE) && !defined(DC_AS_HOOKS) && !defined(DC_ISA)
_dc_include_functions()_dc_emit_defines()#endif
')
