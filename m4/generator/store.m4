# The store, which holds what the manifests said and what follows from it. Its keys belong to the
# current family, whose number is _dc_family. They hold a colon, so m4 can never take one for a
# macro call. What is read comes back quoted, and is empty if it was never set.

# _dc_set(KEY, VALUE), _dc_get(KEY), _dc_if_set(KEY, THEN, ELSE)
m4_define(`_dc_set', `m4_define(_dc_family`:$1', `$2')')
m4_define(`_dc_get', `m4_defn(_dc_family`:$1')')
m4_define(`_dc_if_set', `m4_ifdef(_dc_family`:$1', `$2', `$3')')

# A list, such as axis, is a row of records numbered from 1. The macro of the same name with the
# prefix _dc_, such as _dc_axis, holds the number of its current record. A field is the key
# LIST:NUMBER:FIELD.

# _dc_count(LIST): the number of records.
m4_define(`_dc_count', `_dc_if_set(`$1:count', `_dc_get(`$1:count')', `0')')

# _dc_add(LIST, FIELD, VALUE, ...): append a record and make it current.
m4_define(`_dc_add',
`m4_define(`_dc_$1', m4_incr(_dc_count(`$1')))_dc_set(`$1:count', _dc_$1)_dc_put($@)')

# _dc_put(LIST, FIELD, VALUE, ...): set fields of the current record.
m4_define(`_dc_put',
`m4_define(_dc_family`:$1:'_dc_$1`:$2', `$3')m4_ifelse(`$#', `3', `',
  `_dc_put(`$1', m4_shift(m4_shift(m4_shift($@))))')')

# _dc_of(LIST, FIELD): a field of the current record.
m4_define(`_dc_of', `m4_defn(_dc_family`:$1:'_dc_$1`:$2')')

# _dc_if_has(LIST, FIELD, THEN, ELSE): is that field other than empty?
m4_define(`_dc_if_has', `m4_ifelse(_dc_of(`$1', `$2'), `', `$4', `$3')')

# _dc_at(LIST, NUMBER, BODY): expand BODY with that record current.
m4_define(`_dc_at', `m4_pushdef(`_dc_$1', `$2')$3`'m4_popdef(`_dc_$1')')

# _dc_at_named(LIST, NAME, BODY): the same, for the record whose number the key "LIST named:NAME"
# holds. If there is none, every field is empty.
m4_define(`_dc_at_named', `_dc_at(`$1', _dc_get(`$1 named:$2'), `$3')')

# _dc_each(LIST, BODY, SEPARATOR): expand BODY for each record.
m4_define(`_dc_each', `_dc_for(`_dc_$1', `1', _dc_count(`$1'), `$2', `$3')')

# _dc_each_in(OWNER, LIST, BODY): the same, for the records that the current one of the list OWNER
# spans with its fields first and last.
m4_define(`_dc_each_in', `_dc_for(`_dc_$2', _dc_of(`$1', `first'), _dc_of(`$1', `last'), `$3')')

# _dc_each_family(BODY): expand BODY for each manifest.
m4_define(`_dc_family_count', `0')
m4_define(`_dc_each_family', `_dc_for(`_dc_family', `1', _dc_family_count, `$1')')
