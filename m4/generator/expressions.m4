# Parses the text of a formula into steps, each of which is one operation:
#
#   sum      product { (+ | -) product }
#   product  factor { (* | / | %) factor }
#   factor   (+ | -) factor | number | name | name(sum, ...) | (sum)
#
# Each rule is a macro that takes its tokens and expands to the C name of its value. In tokens, the
# characters ( ) and , are { } and ; so that m4 does not act on them.

m4_define(`_dc_most_tokens', `10000')

# _dc_parse_formula(TEXT): give the current formula its steps.
m4_define(`_dc_parse_formula',
`m4_undefine(`_dc_misread')m4_define(`_dc_token_count', `0')m4_define(`_dc_cursor', `1')
_dc_if_match(`$1', `[{};]', `_dc_refuse_symbol(m4_regexp(`$1', `[{};]', ``\&''))',
  `m4_patsubst(m4_translit(``$1'', `(),', `{};'),
    `\.?[0-9]\([eEpP][-+]\|[A-Za-z0-9_.]\)*\|\w+\|--\|\+\+\|\*\*\|[^ ]', `_dc_add_token(`\&')')')
_dc_if(_dc_token_count` > '_dc_most_tokens,
  `_dc_refuse_formula(`it has over '_dc_most_tokens` tokens; split it into several formulas')')
_dc_put(`formula', `first step', m4_incr(_dc_count(`operation')),
  `first call', m4_incr(_dc_count(`call')))
_dc_put(`formula', `value', _dc_sum)
m4_ifelse(_dc_peek, `', `', `_dc_expected(`an operator')')
_dc_put(`formula', `last step', _dc_count(`operation'), `last call', _dc_count(`call'))')

## Tokens

m4_define(`_dc_add_token',
`m4_define(`_dc_token_count', m4_incr(_dc_token_count))m4_define(`token:'_dc_token_count, `$1')')

# _dc_peek: the next token. There is none after a fault, which ends every rule.
m4_define(`_dc_peek',
`m4_ifdef(`_dc_misread', `',
  `_dc_if(_dc_cursor` <= '_dc_token_count, `m4_defn(`token:'_dc_cursor)')')')
m4_define(`_dc_skip', `m4_define(`_dc_cursor', m4_incr(_dc_cursor))')
m4_define(`_dc_take', `_dc_peek`'_dc_skip()')

# _dc_take_closing(WHAT): take a ")", or else report that WHAT was expected.
m4_define(`_dc_take_closing', `m4_ifelse(_dc_peek, `}', `_dc_skip()', `_dc_expected(`$1')')')

## Faults

# _dc_refuse_formula(TEXT): report the first fault of a formula.
m4_define(`_dc_refuse_formula',
`m4_ifdef(`_dc_misread', `',
  `m4_define(`_dc_misread')_dc_error(`in the formula '_dc_of(`formula', `name')`, $1')')')

# _dc_expected(WHAT): the next token is not WHAT.
m4_define(`_dc_expected',
`_dc_if_match(_dc_peek, `^\([-+*/%{};]?$\|\.?\w\)',
  `_dc_refuse_formula(`expected $1 '_dc_if(_dc_cursor` > 1', ``after "'_dc_recent_tokens`"'',
    `at the start')`, but found 'm4_ifelse(_dc_peek, `', `its end',
    ``"'_dc_as_written(_dc_peek)`"''))',
  `_dc_refuse_symbol(_dc_peek)')')
m4_define(`_dc_as_written', `m4_translit(``$1'', `{};', `(),')')
m4_define(`_dc_recent_tokens',
`_dc_for(`_dc_recent', _dc_at_least(`1', m4_eval(_dc_cursor - 5)), m4_decr(_dc_cursor),
  `_dc_as_written(m4_defn(`token:'_dc_recent))', ` ')')

m4_define(`_dc_not_ascii', m4_format(``[%c-%c]'', `128', `255'))
m4_define(`_dc_refuse_symbol',
`_dc_refuse_formula(_dc_if_match(`$1', `^\(\^\|\*\*\)$', ``"$1" is not a power; write pow(x, y)'',
  `_dc_if_match(`$1', `^[<>=!?:]', ``"$1" would compare or branch, which not every type can; 'm4_dnl
`use min, max or abs, or define an operation'',
    `_dc_if_match(`$1', _dc_not_ascii, ``a character is not ASCII'',
      ``"$1" is not arithmetic'')m4_dnl
`; use + - * / %, numbers, names and calls'')'))')

## Rules

# _dc_new_step(CODE): append a step, and give the C name of its value.
m4_define(`_dc_new_step', `_dc_add(`operation', `code', `$1')`dc_'_dc_step_number(_dc_operation)')
m4_define(`_dc_step_number', `m4_eval(`$1 + 1 - '_dc_of(`formula', `first step'))')

m4_define(`_dc_sum', `_dc_more_terms(_dc_product)')
m4_define(`_dc_more_terms',
`_dc_if_match(_dc_peek, `^[-+]$', `_dc_more_terms(_dc_infix(`$1', _dc_take, _dc_product))',
  ``$1'')')

m4_define(`_dc_product', `_dc_more_factors(_dc_factor)')
m4_define(`_dc_more_factors',
`_dc_if_match(_dc_peek, `^[*/%]$', `_dc_more_factors(_dc_infix(`$1', _dc_take, _dc_factor))',
  ``$1'')')

m4_define(`_dc_infix',
`_dc_new_step(`DC_OPERATOR(DC_TYPE, 'm4_ifelse(`$2', `+', `add', `$2', `-', `sub', `$2', `*', `mul',
  `$2', `/', `div', `mod')`)($1, $3)')')

m4_define(`_dc_factor',
`m4_ifelse(_dc_peek, `+', `_dc_skip()_dc_factor()',
  _dc_peek, `-', `_dc_skip()_dc_new_step(`DC_OPERATOR(DC_TYPE, neg)('_dc_factor`)')',
  _dc_peek, `{', `_dc_skip()_dc_sum()_dc_take_closing(`an operator or ")"')',
  `_dc_if_match(_dc_peek, `^\.?[0-9]', `_dc_literal(_dc_take)',
    `_dc_if_match(_dc_peek, `^[A-Za-z_]', `_dc_name_or_call(_dc_take)',
      `_dc_expected(`a number, a name or "("')')')')')

# _dc_lifted(CODE): a step that gives a scalar the type of the formula.
m4_define(`_dc_lifted', `_dc_new_step(`DC_OPERATOR(DC_TYPE, lift)($1)')')

# _dc_note_real(CODE): add a compile-time check that refuses this operand if the formula's type
# holds only integers and the operand is not an integer.
m4_define(`_dc_note_real',
`_dc_put(`formula', `reals',
  _dc_of(`formula', `reals')` DC_NEED_INTEGER(DC_TYPE, "'_dc_of(`formula', `name')`", $1)')')

m4_define(`_dc_literal',
`_dc_if_match(`$1', `^\(0[0-7]*\|[1-9][0-9]*\|0[xX][0-9A-Fa-f]+\)[uU]?\(ll?\|LL?\)?[uU]?$',
  `_dc_lifted(`$1')',
  `_dc_if_match(`$1', `^\(\(\([0-9]*\.[0-9]+\|[0-9]+\.\)\([eE][-+]?[0-9]+\)?\|[0-9]+[eE][-+]?'m4_dnl
`[0-9]+\)\|0[xX][0-9A-Fa-f]*\.?[0-9A-Fa-f]*[pP][-+]?[0-9]+\)[fF]?$',
    `_dc_note_real(`$1')_dc_lifted(`(double)$1')',
    `_dc_refuse_formula(`"$1" is not a number; write one as in C, and a product with *')')')')

# _dc_name_or_call(NAME): in upper case, it is a macro or a constant, which the C compiler knows.
m4_define(`_dc_name_or_call',
`m4_ifelse(_dc_peek, `{',
  `_dc_if_variable(`$1',
    `_dc_refuse_formula(`$1 is a parameter, not a function; write $1 * (...)')',
    `_dc_skip()_dc_function_call(`$1'm4_ifelse(_dc_peek, `}', `', `, _dc_arguments()'))')',
  `_dc_if_variable(`$1', ``$1'', `_dc_if_match(`$1', `^[A-Z][A-Z0-9_]*$',
    `_dc_note_real(`$1')_dc_lifted(`$1')',
    `_dc_refuse_formula(`$1 is not a parameter; add it to the list, or if it is an axis 'm4_dnl
`or a constant, write it in upper case')')')')')

m4_define(`_dc_arguments', `_dc_sum()m4_ifelse(_dc_peek, `;', `_dc_skip(), _dc_arguments()')')

# _dc_function_call(NAME, ARGUMENT...): take the closing parenthesis, and make a step of the call.
m4_define(`_dc_function_call',
`_dc_take_closing(`an operator, "," or ")"')m4_dnl
_dc_add(`call', `name', `$1', `arity', m4_decr(`$#'))m4_dnl
_dc_new_step(_dc_of_one_type(`$1', `DC_FORMULA(DC_TYPE, $1)('_dc_joined(m4_shift($@))`)'))')

# _dc_of_one_type(NAME, CALL): CALL, converted to the formula's type if NAME returns a scalar.
m4_define(`_dc_of_one_type',
`_dc_if_set(`formula named:$1', ``$2'', `m4_ifelse(`$1', `abs', ``DC_FROM_COMPLEX(DC_TYPE, $2)'',
  `_dc_if_match(`$1', `^\(dot\|length\|arg\)$', ``DC_FROM_COMPOUND(DC_TYPE, $2)'', ``$2'')')')')
m4_define(`_dc_joined', ``$*'')
