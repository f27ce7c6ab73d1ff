# Checks on the names and paths that a manifest gives.

# Kernels pass through both a C compiler and nvcc, so a word or macro of either cannot be a name.
m4_define(`_dc_keywords', m4_translit(``
NULL alignas alignof and and_eq asm auto bitand bitor blockDim blockIdx bool break case catch char
class compl const const_cast constexpr continue decltype default delete do double dynamic_cast else
enum explicit export extern false float for friend goto gridDim if inline int long mutable
namespace new noexcept not not_eq nullptr operator or or_eq private protected public register
reinterpret_cast restrict return short signed sizeof static static_assert static_cast struct switch
template this threadIdx thread_local throw true try typedef typeid typename typeof union unsigned
using virtual void volatile warpSize wchar_t while xor xor_eq
EOF INFINITY NAN errno linux unix
'', `
', ` '))

# A family of one of these names would hide a header that the generated code or its users need.
m4_define(`_dc_header_names', m4_translit(``
alloca assert complex ctype cuda diecast endian errno features fenv float inttypes limits locale
math memory omp pthread sched setjmp signal stdarg stdatomic stdbool stddef stdint stdio stdlib
string strings threads time unistd wchar
'', `
', ` '))

# _dc_if_listed(WORD, LIST-MACRO, THEN, ELSE)
m4_define(`_dc_if_listed', `m4_ifelse(m4_index(m4_defn(`$2'), ` $1 '), `-1', `$4', `$3')')

# _dc_if_name(TEXT, WHAT, THEN): expand THEN if TEXT can name WHAT, or else report why not.
m4_define(`_dc_if_name',
`_dc_if_match(`$1', `^[A-Za-z][A-Za-z0-9_]*$',
  `_dc_if_match(`$1', `^[Dd][Cc]\(_\|$\)',
    `_dc_error(`"$1" cannot name $2: dc and dc_* are reserved; choose another name')', `$3')',
  `_dc_error(`"$1" cannot name $2: use a letter, then letters, digits and underscores')')')

# _dc_claim(C-NAME, WHAT): take an identifier for WHAT, unless something else has it.
m4_define(`_dc_claim',
`_dc_if_set(`claim:$1',
  `_dc_error(`$2 and '_dc_get(`claim:$1')` both need the C name $1; rename one')',
  `_dc_take_name($@)')')
m4_define(`_dc_take_name', _dc_set_code(`claim:$1', `$2')m4_dnl
`m4_ifelse(m4_index(`$1', `_ID_'), `-1', `', `_dc_add(`lookalike', `name', `$1', `what', `$2')')')

# _dc_claim_word(C-NAME, WHAT): like _dc_claim, for an identifier without a prefix, which could also
# clash with a keyword.
m4_define(`_dc_claim_word',
`_dc_if_listed(`$1', `_dc_keywords',
  `_dc_error(`$2 needs the name $1, which C or CUDA reserves; choose another')',
  `_dc_claim($@)')')

# _dc_claim_function(NAME, WHAT): a kernel gets NAME as a macro with arguments.
m4_define(`_dc_claim_function', `_dc_claim_word(`$1', `$2 $1')')

# Bytes from 128 up are the letters of other alphabets.
m4_define(`_dc_plain_path', m4_format(``^[-A-Za-z0-9_./+@%c-%c]+$'', `128', `255'))

# _dc_if_path(PATH, THEN): expand THEN if make, the shell and #include all take PATH as it is.
m4_define(`_dc_if_path',
`_dc_if_match(`$1', m4_defn(`_dc_plain_path'), `$2',
  `_dc_if_match(`$1', `^".*"$', `_dc_error(`a path takes no quotes; remove those of $1')',
    `_dc_error(`make cannot use the path "$1"; keep to letters, digits and _ . / + -')')')')

# _dc_from_folder(PATH): a path in the manifest, as seen from where make runs.
m4_define(`_dc_from_folder', `_dc_if_match(`$1', `^/', `', `_dc_get(`folder')/')`$1'')

# _dc_if_file(PATH, THEN, HINT): expand THEN if PATH, taken from the manifest's folder, is a file.
m4_define(`_dc_if_file',
`_dc_if_path(`$1',
  `m4_syscmd(`test -f "'_dc_from_folder(`$1')`"')
  m4_ifelse(m4_sysval, `0', `$2',
    `_dc_error(`there is no file $1; paths start from the folder of the manifest$3')')')')
