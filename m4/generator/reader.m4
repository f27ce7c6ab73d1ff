# Gathers a manifest's lines into statements, NAME(ARGUMENT, ...), and hands each to its handler.
# The statements are not m4 macros themselves: an axis called block must be free to give the
# kernel the macro BLOCK, and a misspelt statement must be an error with a line number.

# _dc_statement(USAGE, FEWEST, MOST, BODY): add a statement that takes FEWEST to MOST arguments.
# USAGE begins with its name. BODY gets the arguments trimmed, and none is empty.
m4_define(`_dc_statement', `_dc_define_statement(m4_regexp(`$1', `^\w+', ``\&''), $@)')
m4_define(`_dc_define_statement',
`m4_define(`usage:$1', `$2')m4_define(`fewest:$1', `$3')m4_define(`most:$1', `$4')
m4_define(`statement:$1', `$5')
m4_define(`_dc_statement_names',
  m4_ifdef(`_dc_statement_names', `m4_defn(`_dc_statement_names')`, '')`$1')')

# Pass this as MOST for a statement that takes any number of arguments.
m4_define(`_dc_many', `2147483647')

# _dc_begin_manifest(PATH): start a family. Until its end, _dc_line counts the lines, _dc_depth the
# open parentheses, and _dc_first_line is where the current statement began.
m4_define(`_dc_begin_manifest',
`m4_define(`_dc_family_count', m4_incr(_dc_family_count))
m4_define(`_dc_family', _dc_family_count)
m4_define(`_dc_line', `0')m4_define(`_dc_depth', `0')m4_define(`_dc_place', `$1')
_dc_set(`manifest', `$1')
_dc_set(`folder', _dc_if_match(`$1', `/', `m4_regexp(`$1', `^\(.*\)/', ``\1'')', `.'))
_dc_if_path(`$1', `')
_dc_stop_if_failed')

# generate.sh replaces the control bytes that no text file has with this byte.
m4_define(`_dc_not_text', m4_format(`%c', `127'))

# _dc_read_line(TEXT): a statement ends on the line that closes its parenthesis.
m4_define(`_dc_read_line',
`m4_define(`_dc_line', m4_incr(_dc_line))
_dc_if(_dc_depth` == 0',
  `m4_define(`_dc_first_line', _dc_line)
  _dc_blame_line(_dc_line)')
_dc_if_match(`$1', _dc_not_text,
  `_dc_error(`this is not plain text; save the manifest as UTF-8')_dc_stop_if_failed')
m4_patsubst(m4_translit(``$1'', `(),', `   '), `\<[0-9]*\(\(m4\|_dc\)_\w*\)',
  `_dc_refuse_macro(`\1')')
_dc_if_match(` $1 ', `[ ,)]//\|// ', `_dc_blame_line(_dc_line)_dc_refuse_slashes')
m4_define(`line:'_dc_line, ` $1')
m4_define(`_dc_depth', m4_eval(_dc_depth + _dc_count_of(`$1', `(') - _dc_count_of(`$1', `)')))
_dc_if(_dc_depth` < 0',
  `_dc_error(`a ")" closes nothing; remove it')m4_define(`_dc_depth', `0')',
  `_dc_if(_dc_depth` == 0', `_dc_read_statements(
    _dc_for(`_dc_part', _dc_first_line, _dc_line, `m4_defn(`line:'_dc_part)'))')')')

# Taking // for a comment would turn Python's n // 4 into n. Only a path or a flag may contain it.
m4_define(`_dc_refuse_slashes',
`_dc_error(`a manifest has no //; start a comment with #, or divide with /')_dc_stop_if_failed')

# _dc_refuse_macro(WORD): splitting arguments would expand WORD if it is a macro, even if digits
# come directly before it.
m4_define(`_dc_refuse_macro',
`m4_ifdef(`$1',
  `_dc_error(`$1 belongs to the generator and cannot appear in a manifest')_dc_stop_if_failed')')

# _dc_read_statements(TEXT): run each statement in TEXT, whose parentheses balance. m4 itself splits
# the arguments. This runs the first statement, and recurses on the rest.
m4_define(`_dc_read_statements',
`_dc_if_match(`$*', `^ *\w+ *(',
  `m4_regexp(`$*', `^ *\(\w+\) *(\(.*\)', `_dc_read_statements(_dc_run(`\1', \2)')',
  `_dc_if_match(`$*', `^ *\(BATCH\|COOPERATIVE\|DEPENDENT\|GPU_ONLY\) *$',
    `_dc_run(_dc_trim(`$*'), `')', `_dc_if_match(`$*', `[^ ]',
    `_dc_error(`unexpected "'_dc_trim(`$*')m4_dnl
`"; write NAME(arguments), or # before a comment')')')')')

# _dc_run(NAME, ARGUMENT...): check and run one statement. Expands to nothing.
m4_define(`_dc_run',
`_dc_discard(m4_ifdef(`statement:$1',
  `m4_define(`_dc_empty_arguments', `0')
  _dc_run_known(`$1'm4_ifelse(`$#:'_dc_trim(`$2'), `2:', `',
    `_dc_map(`_dc_next_argument', m4_shift($@))'))',
  `_dc_refuse_statement(`$1')'))')

m4_define(`_dc_refuse_statement',
`m4_define(`_dc_unknown', _dc_upper(m4_substr(`$1', `0', `40')))_dc_start_nearest
_dc_map(`_dc_consider_statement', _dc_split(m4_defn(`_dc_statement_names'), `, '))
_dc_error(`$1 is not a statement; the nearest is 'm4_defn(`usage:'m4_defn(`_dc_nearest')))')
m4_define(`_dc_consider_statement',
`_dc_if_nearer(m4_defn(`_dc_unknown'), `$1', `m4_define(`_dc_nearest', `$1')')')

# _dc_next_argument(TEXT): as _dc_as_argument, and counts the empty ones.
m4_define(`_dc_next_argument',
`m4_ifelse(`$1', `', `m4_define(`_dc_empty_arguments', m4_incr(_dc_empty_arguments))'),`$1'')

# _dc_run_known(NAME, ARGUMENT...): the arguments are trimmed, and NAME() has none.
m4_define(`_dc_run_known',
`_dc_if(`$# - 1 < 'm4_defn(`fewest:$1')` || $# - 1 > 'm4_defn(`most:$1'),
  `_dc_error(`$1 got 'm4_decr(`$#')` argument'm4_ifelse(`$#', `2', `', `s')`; write 'm4_dnl
m4_defn(`usage:$1'))',
  `_dc_if(_dc_empty_arguments,
    `_dc_error(`$1 has an empty argument; write 'm4_defn(`usage:$1'))',
    `m4_ifelse(`$1', `FAMILY', `', `_dc_need_family')
    _dc_if_match(m4_defn(`usage:$1'), `file\|source\|flags', `',
      `_dc_if_match(`$*', `//', `_dc_refuse_slashes')')
    _dc_note_statement($@)
    m4_indir(`statement:$1'm4_ifelse(`$#', `1', `', `, m4_shift($@)'))')')')

# _dc_note_statement(NAME, ARGUMENT...): keep the text of a statement that could change the result
# of tuning a given variant on a given case. The statements listed here only add or remove either.
m4_define(`_dc_note_statement',
`_dc_if_match(`$1', `^\(AXIS\|FLAG\|TUNE\|SEARCH\|REQUIRE\|WISDOM\|.*CASE\|ONLY_IF\)$', `',
  `_dc_add(`statement', `text', _dc_rewrite(`$*', `//+', `/'))')')

# _dc_need_family: stop unless FAMILY has been read, since every other statement needs the name.
m4_define(`_dc_need_family',
`_dc_if_set(`name', `',
  `m4_ifdef(`_dc_failed', `', `_dc_error(`a manifest starts with FAMILY(name, source)')')
  _dc_stop_if_failed')')

# _dc_end_manifest: errors about the family as a whole point at its FAMILY line.
m4_define(`_dc_end_manifest',
`_dc_if(_dc_depth, `_dc_error(`a "(" in this statement is never closed; add the ")"')')
_dc_need_family
m4_define(`_dc_place', _dc_get(`place'))
m4_ifdef(`_dc_failed', `', `_dc_finish_family')')
