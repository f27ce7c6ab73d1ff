# What m4_eval lacks. It wraps at 32 bits, which the count of a chain outgrows, so such counts are
# strings of decimal DIGITS.

# _dc_if_integer(TEXT, THEN, ELSE): is TEXT an integer that m4 reads as it is written? m4 and C
# would take a leading zero for octal.
m4_define(`_dc_if_integer',
`m4_ifelse(_dc_if_match(`$1', `^\(0\|-?[1-9][0-9]*\)$', `m4_eval(`$1')', `:'), `$1', `$2', `$3')')

m4_define(`_dc_at_least', `_dc_if(`$2 < $1', `$1', `$2')')

# _dc_multiply(DIGITS, FACTOR, CARRY): long multiplication, from the last digit.
m4_define(`_dc_multiply',
`m4_ifelse(`$1', `', `m4_ifelse(`$3', `0', `', `$3')',
  `_dc_carry(m4_substr(`$1', `0', m4_decr(m4_len(`$1'))), `$2',
    m4_eval(m4_substr(`$1', m4_decr(m4_len(`$1'))) * $2 + $3 + 0))')')

# _dc_carry(DIGITS, FACTOR, PRODUCT): write the last digit of PRODUCT, and carry the rest.
m4_define(`_dc_carry', `_dc_multiply(`$1', `$2', m4_eval(`$3 / 10'))m4_eval(`$3 % 10')')

# _dc_if_over_64_bits(DIGITS, THEN): compares with 18 446744073 709551615. The 1 before a group
# keeps its zeros from meaning octal.
m4_define(`_dc_if_over_64_bits',
`_dc_if(m4_len(`$1')` > 20', `$2', `m4_ifelse(m4_len(`$1'), `20',
  `_dc_if(m4_regexp(`$1', `^\(..\)\(.........\)\(.*\)',
    ``\1 > 18 || \1 == 18 && (1\2 > 1446744073 || 1\2 == 1446744073 && 1\3 > 1709551615)''),
    `$2')')')')

# _dc_if_under(DIGITS, LIMIT, THEN, ELSE)
m4_define(`_dc_if_under', `_dc_if(m4_len(`$1')` > 9', `$4', `_dc_if(`$1 < $2', `$3', `$4')')')
