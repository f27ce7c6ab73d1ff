# The store, which holds the contents of the manifests and everything derived from them. A key
# belongs to the current family, and is kept as the macro FAMILY:KEY, where FAMILY is _dc_family.
# The colon keeps m4 from expanding that name. A value is read quoted, and is empty if never set.
#
# model.m4 declares every key, list and field. Using any other stops the generator, so that a
# mistyped name cannot read as empty.

## Declarations

# _dc_new_key(KEY): declare KEY. If it has a colon, as winner:NAME does, any text may follow the
# first colon. Users' text may appear only there, so it cannot make a key undeclared.
m4_define(`_dc_new_key', `m4_define(`declared:'m4_regexp(`$1', `^[^:]*:?', ``\&''))')

# _dc_new_list(LIST), _dc_new_field(FIELD): declare a list, and then each of its fields. An N at the
# end of FIELD stands for any number.
m4_define(`_dc_new_list', `m4_define(`_dc_newest_list', `$1')m4_define(`declared:$1:count')')
m4_define(`_dc_new_field', `m4_define(`declared:'_dc_newest_list`:N:$1')')

# _dc_check_key(KEY): stop unless KEY is declared: in full, up to its first colon, or as a field.
m4_define(`_dc_check_key',
`m4_ifdef(`declared:$1', `',
  `m4_ifdef(`declared:'m4_substr(`$1', `0', m4_incr(m4_index(`$1', `:'))), `',
    `m4_ifdef(`declared:'_dc_without_numbers(`$1'), `', `_dc_refuse_key(`$1')')')')')
m4_define(`_dc_without_numbers',
`_dc_rewrite(_dc_rewrite(`$1', `:[^:]*:', `:N:'), `[0-9]+\>', `N')')
m4_define(`_dc_refuse_key',
`m4_errprint(`error: model.m4 does not declare the key "$1"; this is a bug in the generator
')m4_m4exit(1)')

## Keys

# _dc_set(KEY, VALUE), _dc_get(KEY), _dc_if_set(KEY, THEN, ELSE). Only a declared key can have been
# set, so a read checks KEY only if it finds nothing.
m4_define(`_dc_set', `_dc_check_key(`$1')m4_define(_dc_family`:$1', `$2')')
m4_define(`_dc_get', `m4_ifdef(_dc_family`:$1', `_dc_read', `_dc_check_key')(`$1')')
m4_define(`_dc_if_set', `m4_ifdef(_dc_family`:$1', `$2', `_dc_check_key(`$1')$3')')
m4_define(`_dc_read', `m4_defn(_dc_family`:$1')')

# _dc_set_code(KEY, VALUE): quoted code that acts as _dc_set does, for the body of a macro that runs
# thousands of times. KEY is checked once, when that macro is defined.
m4_define(`_dc_set_code', `_dc_check_key(`$1')`m4_define(_dc_family`:$1', `$2')'')

## Lists
#
# A list, such as axis, is a row of records numbered from 1. The macro of the same name with the
# prefix _dc_, such as _dc_axis, holds the number of its current record. A field is the key
# LIST:NUMBER:FIELD.

# _dc_count(LIST): the number of records.
m4_define(`_dc_count', `_dc_if_set(`$1:count', `_dc_read(`$1:count')', `0')')

# _dc_check_list(LIST): stop unless LIST is declared.
m4_define(`_dc_check_list', `_dc_check_key(`$1:count')')

# _dc_add(LIST, FIELD, VALUE, ...): append a record and make it current.
m4_define(`_dc_add',
`m4_define(`_dc_$1', m4_incr(_dc_count(`$1')))_dc_set(`$1:count', _dc_$1)_dc_put($@)')

# _dc_put(LIST, FIELD, VALUE, ...): set fields of the current record.
m4_define(`_dc_put',
`_dc_check_key(`$1:N:$2')m4_define(_dc_family`:$1:'_dc_$1`:$2', `$3')m4_dnl
m4_ifelse(`$#', `3', `', `_dc_put(`$1', m4_shift(m4_shift(m4_shift($@))))')')

# _dc_of(LIST, FIELD): a field of the current record. The m4_ifdef saves a call in the usual case.
m4_define(`_dc_of',
`m4_ifdef(`declared:$1:N:$2', `', `_dc_check_key(`$1:N:$2')')m4_defn(_dc_family`:$1:'_dc_$1`:$2')')

# _dc_if_has(LIST, FIELD, THEN, ELSE): is that field other than empty?
m4_define(`_dc_if_has', `m4_ifelse(_dc_of(`$1', `$2'), `', `$4', `$3')')

# _dc_at(LIST, NUMBER, BODY): expand BODY with that record current.
m4_define(`_dc_at', `_dc_check_list(`$1')m4_pushdef(`_dc_$1', `$2')$3`'m4_popdef(`_dc_$1')')

# _dc_at_named(LIST, NAME, BODY): like _dc_at, for the record whose number is in the key "LIST
# named:NAME". If there is no such record, every field is empty.
m4_define(`_dc_at_named', `_dc_at(`$1', _dc_get(`$1 named:$2'), `$3')')

# _dc_each(LIST, BODY, SEPARATOR): expand BODY for each record.
m4_define(`_dc_each', `_dc_for(`_dc_$1', `1', _dc_count(`$1'), `$2', `$3')')

# _dc_each_in(OWNER, LIST, BODY): expand BODY for each record of LIST from first to last, which are
# fields of the current record of the list OWNER.
m4_define(`_dc_each_in',
`_dc_check_list(`$2')_dc_for(`_dc_$2', _dc_of(`$1', `first'), _dc_of(`$1', `last'), `$3')')

# _dc_each_family(BODY): expand BODY for each manifest.
m4_define(`_dc_family_count', `0')
m4_define(`_dc_each_family', `_dc_for(`_dc_family', `1', _dc_family_count, `$1')')
