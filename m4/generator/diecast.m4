m4_divert(-1)
# The generator. generate.sh runs it under m4 -P and feeds it these calls:
#
#   _dc_begin_manifest(PATH)  _dc_read_line(TEXT)...  _dc_end_manifest    for each manifest
#   _dc_generate(SELECTOR) or _dc_list(SELECTOR)                          once
#
# Users' text arrives quoted and is stored, never defined as a macro, so any name is safe in it.
#
# While the manifests are read, output is discarded, so those macros are laid out freely. Blanks and
# line ends do count in a macro that gives a value, and in an emitter; m4_dnl breaks a line there.

m4_undefine(`__gnu__', `__unix__')

# _dc_include(FILE): a file beside this one. Given a bare name, m4 would first look in the folder
# where make runs, and could take a file of the user's.
m4_define(`_dc_include', `m4_include(m4_defn(`_dc_generator_folder')`$1')')
m4_define(`_dc_generator_folder', m4_regexp(m4___file__, `^.*/', ``\&''))

_dc_include(`support.m4')
_dc_include(`store.m4')
_dc_include(`model.m4')
_dc_include(`integers.m4')
_dc_include(`names.m4')
_dc_include(`c_text.m4')
_dc_include(`c_syntax.m4')
_dc_include(`types.m4')
_dc_include(`reader.m4')

# The statements. docs/manifest.md is their manual.
_dc_include(`axes.m4')
_dc_include(`constants.m4')
_dc_include(`family.m4')
_dc_include(`arguments.m4')
_dc_include(`derived.m4')
_dc_include(`passes.m4')
_dc_include(`rules.m4')
_dc_include(`entries.m4')
_dc_include(`choices.m4')
_dc_include(`chains.m4')
_dc_include(`formulas.m4')
_dc_include(`cases.m4')

_dc_include(`expressions.m4')
_dc_include(`checks.m4')
_dc_include(`variants.m4')
_dc_include(`selector.m4')
_dc_include(`images.m4')

_dc_include(`output.m4')
_dc_include(`emit_header.m4')
_dc_include(`emit_binder.m4')
_dc_include(`emit_family.m4')
_dc_include(`emit_cases.m4')
_dc_include(`emit_description.m4')
_dc_include(`emit_wolfram.m4')
_dc_include(`emit_functions.m4')
_dc_include(`emit_formulas.m4')
_dc_include(`emit_choices.m4')
_dc_include(`emit_chains.m4')
_dc_include(`emit_names.m4')
_dc_include(`emit_layout.m4')
_dc_include(`emit_entries.m4')
_dc_include(`emit_unit.m4')
_dc_include(`emit_editor.m4')
_dc_include(`emit_plan.m4')

# _dc_generate(SELECTOR): select variants and write every file, or fail if anything was wrong.
m4_define(`_dc_generate',
`_dc_select_or_stop(`$1')
m4_divert(0)_dc_folder(`include')_dc_folder(`dc')m4_dnl
_dc_each_family(`_dc_emit_files(_dc_get(`name'), _dc_get(`NAME'))')m4_dnl
_dc_emit_family_list()_dc_emit_plan()m4_divert(-1)')

# _dc_emit_files(FAMILY, UPPER-CASE-FAMILY): write the files of the current family. The emitters
# called here take the same two arguments.
m4_define(`_dc_emit_files',
`_dc_folder(`dc/$1')_dc_prepare_value_on()_dc_prepare_macros()m4_dnl
_dc_gather_images()_dc_gather_answers()m4_dnl
_dc_emit_rows($@)_dc_emit_header($@)_dc_emit_binder($@)_dc_emit_family($@)m4_dnl
_dc_if_set(`reference', `_dc_emit_references($@)')_dc_emit_set_up($@)_dc_emit_cases($@)m4_dnl
_dc_emit_types($@)_dc_emit_description($@)_dc_emit_wrapper($@)_dc_emit_package($@)m4_dnl
_dc_if_functions(`_dc_emit_functions($@)')_dc_if_has_own_type(`_dc_emit_layout($@)')m4_dnl
_dc_emit_units($@)_dc_emit_editor_headers($@)')

# _dc_list(SELECTOR): name the selected variants, each with its family if there are several.
m4_define(`_dc_list',
`_dc_select_or_stop(`$1')
m4_divert(0)_dc_each_family(`m4_define(`_dc_label',
  _dc_if(_dc_family_count` > 1', `_dc_get(`name'):'))m4_dnl
_dc_each_selected(`m4_defn(`_dc_label')_dc_of(`variant', `name')
')')m4_divert(-1)')

m4_define(`_dc_select_or_stop', `_dc_stop_if_failed _dc_select(`$1') _dc_stop_if_failed')

# Generated C has preprocessor lines, which m4 would take for comments.
m4_changecom()
