# The data model: every key, list and field that the store holds for a family. The store refuses
# any other. "Set" means that a key has no value, and is tested with _dc_if_set. "1 if" means that a
# field is otherwise empty or 0. A line is a line number in the manifest. The fields first and last
# give a span of records in another list.

## The family and its files (family.m4). A path is relative to the manifest's folder, unless noted.

_dc_new_key(`manifest')           # the path of the manifest, from where make runs
_dc_new_key(`folder')             # the folder of the manifest, from where make runs
_dc_new_key(`place')              # FILE:LINE of the FAMILY statement, for messages
_dc_new_key(`name')               # the name of the family
_dc_new_key(`NAME')               # that name in upper case
_dc_new_key(`source')             # the path of the kernel source
_dc_new_key(`cpu source')         # the path in CPU
_dc_new_key(`reference')          # the path in REFERENCE
_dc_new_key(`hooks')              # the path in HOOKS
_dc_new_key(`wisdom')             # the path in WISDOM, from where make runs
_dc_new_key(`table')              # the name in TABLE
_dc_new_key(`batched')            # set by BATCH
_dc_new_key(`claim:IDENTIFIER')   # what has taken that C identifier, as a phrase for messages

_dc_new_list(`lookalike')         # the claims that could be the constant of a variant
  _dc_new_field(`name')
  _dc_new_field(`what')

_dc_new_list(`statement')         # the statements that could change the results of tuning
  _dc_new_field(`text')

_dc_new_list(`header')            # HEADER statements
  _dc_new_field(`path')

_dc_new_list(`isa')               # the instruction sets of the CPU source
  _dc_new_field(`name')
_dc_new_key(`has isa:NAME')       # set for each of them

_dc_new_list(`own')               # the symbols in BATCH, of which each variant gets its own copy
  _dc_new_field(`name')

## Axes and constants (axes.m4 and constants.m4)

_dc_new_list(`axis')              # AXIS, FLAG, TUNE and SEARCH statements
  _dc_new_field(`name')
  _dc_new_field(`macro')          # the name in upper case
  _dc_new_field(`kind')           # DC_AXIS, DC_FLAG or DC_TUNE
  _dc_new_field(`searched')       # 1 if it is a SEARCH, whose kind is DC_TUNE
  _dc_new_field(`first')          # the number of its first record in the list value
  _dc_new_field(`size')           # how many values it has
  _dc_new_field(`attributes')     # how many attributes each value has
  _dc_new_field(`numeric')        # 1 if every value was written as an integer, or it is a FLAG
  _dc_new_field(`has integer')    # 1 if any value was written as an integer
  _dc_new_field(`integral')       # 1 if every value expands to an integer
_dc_new_key(`has tune')           # set by TUNE and SEARCH
_dc_new_key(`has search')         # set by SEARCH
_dc_new_key(`axis named:NAME')    # the number of the axis; NAME is in lower case

_dc_new_list(`value')             # the values of all axes
  _dc_new_field(`name')           # its spelling in the name of a variant, such as threads128
  _dc_new_field(`short')          # its spelling after "axis=", such as 128
  _dc_new_field(`constant')       # the name of its C constant
  _dc_new_field(`axis')           # the number of its axis
  _dc_new_field(`text')           # what the axis macro expands to
  _dc_new_field(`textN')          # text1, text2...: what the macro of each attribute expands to
  _dc_new_field(`written')        # those texts as the manifest has them, if it gives them
_dc_new_key(`word:SPELLING')      # the number of the value: name, axis=name or axis=short, in
                                  # lower case
_dc_new_key(`number:AXIS=N')      # set once a word of that axis has taken N for its C constant

_dc_new_list(`constant')          # CONSTANT statements
  _dc_new_field(`name')
  _dc_new_field(`type')
  _dc_new_field(`text')           # the expression
  _dc_new_field(`line')

_dc_new_list(`macro')             # the C macros of axes, attributes and constants
  _dc_new_field(`name')           # in upper case
  _dc_new_field(`written')        # the name as the manifest has it
  _dc_new_field(`what')           # a phrase for messages, such as "the axis real"
  _dc_new_field(`tuned')          # 1 if it depends on a TUNE
  _dc_new_field(`calls')          # 1 if it calls a function
  _dc_new_field(`axis')           # the number of its axis; empty for a constant
  _dc_new_field(`field')          # with an axis: the field of a value that holds its expansion
  _dc_new_field(`text')           # for a constant: its expansion
  _dc_new_field(`constant')       # for a constant: its number
  _dc_new_field(`expansions')     # how many macros the C preprocessor expands for it
  _dc_new_field(`foldable')       # 1 if it is surely an integer constant expression
  _dc_new_field(`folded')         # 1 if it stands for an enum
_dc_new_key(`macro named:NAME')   # the number of the macro

_dc_new_list(`fold')              # the folded constants, each after those that it uses
  _dc_new_field(`macro')

## Arguments (arguments.m4, and cases.m4 from the field range on)

_dc_new_list(`arg')               # scalars and arrays
  _dc_new_field(`name')
  _dc_new_field(`type')
  _dc_new_field(`line')
  _dc_new_field(`launch only')    # 1 if it is a LAUNCH_ARG
  _dc_new_field(`access')         # DC_IN, DC_OUT, DC_INOUT or DC_SCRATCH; empty for a scalar
  _dc_new_field(`length')         # the product of an array's dimensions, as C text
  _dc_new_field(`rank')           # how many dimensions an array has
  _dc_new_field(`first')          # its span in the list dimension
  _dc_new_field(`last')
  _dc_new_field(`optional')       # 1 if OPTIONAL names it
  _dc_new_field(`may overlap')    # 1 if it is the input of a MAY_OVERLAP
  _dc_new_field(`is extent')      # 1 if a scalar is in a dimension or stride of an operand
  _dc_new_field(`alignment')      # the bytes in ALIGNED
  _dc_new_field(`alignment line')
  _dc_new_field(`strides')        # the expressions in STRIDES, each followed by a comma
  _dc_new_field(`strides line')
  _dc_new_field(`is stride')      # 1 if a scalar stands alone in a STRIDES, and is in no length
  _dc_new_field(`range')          # the bounds in RANDOM, as "(low), (high)"
  _dc_new_field(`range line')
  _dc_new_field(`number')         # the type in MADE_OF
  _dc_new_field(`number line')
  _dc_new_field(`unordered')      # 1 if UNORDERED names it
  _dc_new_field(`array')          # its index among the arrays, from 0
  _dc_new_field(`operand')        # its index among the arguments other than SCRATCH, from 0
  _dc_new_field(`read on host')   # 1 if an expression of the manifest reads an element of it
_dc_new_key(`arrays')             # how many arrays there are
_dc_new_key(`arg named:NAME')     # the number of the argument
_dc_new_key(`has scratch')        # set by SCRATCH
_dc_new_key(`overlaps')           # a C initializer of a dc_overlap for each MAY_OVERLAP
_dc_new_key(`has strides')        # set by STRIDES

_dc_new_list(`dimension')         # the dimensions of all arrays
  _dc_new_field(`text')
  _dc_new_field(`stride')         # its expression in STRIDES

_dc_new_list(`precondition')      # PRECONDITION statements
  _dc_new_field(`condition')
  _dc_new_field(`message')        # a C string, with its quotes
  _dc_new_field(`line')

## What the host computes at each launch (derived.m4)

_dc_new_list(`derived')           # DERIVED statements
  _dc_new_field(`name')
  _dc_new_field(`type')
  _dc_new_field(`text')           # the expression
  _dc_new_field(`line')
_dc_new_key(`derived named:NAME') # the number of the record

_dc_new_list(`tensor')            # TENSOR_MAP statements
  _dc_new_field(`name')
  _dc_new_field(`arg')            # the number of its array in the list arg
  _dc_new_field(`box')            # its sizes, in one pair of parentheses
  _dc_new_field(`swizzle')
  _dc_new_field(`condition')
  _dc_new_field(`line')

## Passes (passes.m4)

_dc_new_list(`pass')              # FAMILY starts the first, and PASS each of the others
  _dc_new_field(`name')
  _dc_new_field(`line')
  _dc_new_field(`block')          # the extent in BLOCK, as "(x), (y), (z)"
  _dc_new_field(`block line')
  _dc_new_field(`grid')           # the extent in GRID or COVER, in the same form
  _dc_new_field(`grid line')
  _dc_new_field(`cover')          # 1 if the grid counts threads, not blocks
  _dc_new_field(`shared')         # the bytes in DYNAMIC_SHARED
  _dc_new_field(`shared line')
  _dc_new_field(`cluster')        # the extent in CLUSTER, in the same form as block
  _dc_new_field(`cluster line')
  _dc_new_field(`cooperative')    # 1 if it has COOPERATIVE
  _dc_new_field(`dependent')      # 1 if it has DEPENDENT
  _dc_new_field(`entry')          # the function in ENTRY, with any template arguments
  _dc_new_field(`entry line')
_dc_new_key(`pass named:NAME')    # set for each PASS
_dc_new_key(`has dependent')      # set by DEPENDENT
_dc_new_key(`has attributes')     # set by CLUSTER, COOPERATIVE and DEPENDENT

## Existing sources (entries.m4)

_dc_new_key(`has entries')        # set by ENTRY

_dc_new_list(`define')            # DEFINE statements
  _dc_new_field(`name')
  _dc_new_field(`text')
  _dc_new_field(`condition')
  _dc_new_field(`line')

_dc_new_list(`hidden')            # the macros that DEFINE names, and those in template arguments
  _dc_new_field(`name')
_dc_new_key(`hidden named:NAME')  # set for each of them

## Conditions on axes (rules.m4)

_dc_new_list(`requirement')       # REQUIRE statements
  _dc_new_field(`condition')
  _dc_new_field(`line')

_dc_new_list(`rule')              # the other statements of rules.m4
  _dc_new_field(`kind')           # the field of a variant that it sets
  _dc_new_field(`setting')        # the path, the architecture, the flags, a define's number, or 1
  _dc_new_field(`hosted')         # the back end of a HOST_FUNCTION, or the macro of a DEFINE
  _dc_new_field(`condition')      # empty if it applies to every variant
  _dc_new_field(`line')

## Choices and chains (choices.m4 and chains.m4)

_dc_new_list(`proxy')             # CHOICE and CHAIN statements
  _dc_new_field(`name')
  _dc_new_field(`NAME')           # the name in upper case
  _dc_new_field(`line')
  _dc_new_field(`chained')        # 1 if it is a chain
  _dc_new_field(`first')          # its span in the list option, or for a chain in the list stage
  _dc_new_field(`last')
  _dc_new_field(`count')          # how many functions or chains it can select, in decimal digits
  _dc_new_field(`longest')        # the length of the longest name of those functions or chains
  _dc_new_field(`result')         # the result type
  _dc_new_field(`arity')          # how many parameters it has
  _dc_new_field(`parameters')     # their declarations, each after a comma
  _dc_new_field(`input')          # the name of the first parameter
  _dc_new_field(`extras')         # the names of the other parameters, each after a comma
  _dc_new_field(`extra types')    # their types, each after a semicolon, for comparing stages
  _dc_new_field(`split')          # for a chain: the number of the last stage of its prefix
  _dc_new_field(`prefixes')       # for a chain: how many prefixes it has
  _dc_new_field(`swept')          # for a choice: 1 if some chain has it after the prefix
_dc_new_key(`choice named:NAME')  # the number of the proxy, for a choice only

_dc_new_list(`option')            # the functions of all choices
  _dc_new_field(`name')
_dc_new_key(`has option:PROXY:NAME')  # set for each of them

_dc_new_list(`stage')             # the stages of all chains
  _dc_new_field(`choice')         # the number of a proxy
  _dc_new_field(`after')          # the product of the counts of the later stages
  _dc_new_field(`stride')         # after the prefix: the product of the counts of the stages
                                  # between the prefix and this one

## Formulas (formulas.m4 and expressions.m4)

_dc_new_list(`formula')           # FORMULA statements
  _dc_new_field(`name')
  _dc_new_field(`line')
  _dc_new_field(`arity')          # how many parameters it has
  _dc_new_field(`parameters')     # their declarations, each of the type DC_TYPE
  _dc_new_field(`listed')         # 1 if it was given a list of types
  _dc_new_field(`first')          # its span in the list slot
  _dc_new_field(`last')
  _dc_new_field(`first step')     # its span in the list operation
  _dc_new_field(`last step')
  _dc_new_field(`first call')     # its span in the list call
  _dc_new_field(`last call')
  _dc_new_field(`value')          # the C name of its result
  _dc_new_field(`reals')          # C that checks each operand that might not be an integer
_dc_new_key(`formula named:NAME')     # the number of the formula
_dc_new_key(`variable:FORMULA:NAME')  # set for each parameter
_dc_new_key(`noted:FORMULA:TYPE')     # set once _dc_note_type has seen that type

_dc_new_list(`slot')              # the types of all formulas
  _dc_new_field(`type')           # as it was written, so perhaps an axis macro
_dc_new_key(`has slot:FORMULA:TYPE')  # set for each of them

_dc_new_list(`kind')              # the distinct types that the slots can expand to
  _dc_new_field(`name')
_dc_new_key(`kind named:NAME')    # set for each of them

_dc_new_list(`alias')             # the functions FORMULA_TYPE of formulas with a list of types
  _dc_new_field(`formula')        # the name of the formula
  _dc_new_field(`type')

_dc_new_list(`operation')         # the steps of all formulas
  _dc_new_field(`code')           # a C expression

_dc_new_list(`call')              # the function calls in all formulas
  _dc_new_field(`name')
  _dc_new_field(`arity')          # how many arguments the call has

## What the harness runs (cases.m4)

_dc_new_list(`case')              # CASE and CHECK_CASE statements
  _dc_new_field(`name')
  _dc_new_field(`timed')          # true for CASE, false for CHECK_CASE
  _dc_new_field(`first')          # its span in the list setting
  _dc_new_field(`last')
  _dc_new_field(`condition')      # the condition in ONLY_IF
  _dc_new_field(`condition line')
  _dc_new_field(`trusted')        # the value in CHECK_AGAINST, in lower case
  _dc_new_field(`trusted line')
_dc_new_key(`case named:NAME')    # the number of the case; NAME is in lower case

_dc_new_list(`setting')           # the assignments of all cases
  _dc_new_field(`arg')            # the name of the argument
  _dc_new_field(`target')         # the left side, which may be a member or an element of it
  _dc_new_field(`value')          # the right side
  _dc_new_field(`line')
_dc_new_key(`set:CASE:ARGUMENT')  # set once that case has assigned to that argument
_dc_new_key(`used:CASE:WORD')     # set once a value of that case has had that word

_dc_new_key(`racy')               # the names in RACY, each as a C string and a comma

_dc_new_list(`text')              # the C text of these statements, which may not depend on a TUNE
  _dc_new_field(`text')
  _dc_new_field(`of')             # the name of its statement
  _dc_new_field(`line')

_dc_new_key(`tolerance')          # the error in TOLERANCE
_dc_new_key(`tolerance line')
_dc_new_key(`l2')                 # set if that error is in the l2 norm
_dc_new_key(`work')               # the count in WORK
_dc_new_key(`work line')
_dc_new_key(`unit')               # the unit in WORK
_dc_new_key(`bytes')              # the count in BYTES
_dc_new_key(`bytes line')
_dc_new_key(`size')               # the counts in SIZE, with commas between
_dc_new_key(`sizes')              # the same, each as "(double)(count), "
_dc_new_key(`size line')
_dc_new_key(`rival')              # the family in BASELINE_FOR

## Variants (variants.m4, selector.m4 and images.m4)

_dc_new_list(`term')              # the terms of VARIANTS whose words this family has
  _dc_new_field(`number')         # its place in VARIANTS, from 1
  _dc_new_field(`verdict')        # 1 if it adds variants, and 0 if it removes them
  _dc_new_field(`winners')        # x if it has the word winners
  _dc_new_field(`words')          # the values of each word, in the form that selection.awk reads

_dc_new_list(`selected')          # the variants to build
  _dc_new_field(`id')

_dc_new_list(`variant')           # by id; a variant that is not selected has no fields
  _dc_new_field(`name')
  _dc_new_field(`values')         # the number of its value on each axis, each after a comma
  _dc_new_field(`source')         # the path from a SOURCE or HOST_FUNCTION, if one applies
  _dc_new_field(`hosted')         # the back end from a HOST_FUNCTION; empty for a kernel
  _dc_new_field(`arch')           # the highest number in a MIN_ARCH or an ONLY_ARCH that applies
  _dc_new_field(`only')           # the architecture in the ONLY_ARCH that applies
  _dc_new_field(`gpu')            # 1 if a GPU_ONLY applies
  _dc_new_field(`peer')           # 1 if a PEER applies
  _dc_new_field(`defines')        # the number of each DEFINE that applies, and a blank after it
  _dc_new_field(`nvcc')           # the NVCC_FLAGS that apply
  _dc_new_field(`cpu')            # the CPU_FLAGS that apply
  _dc_new_field(`options')        # _1, _2...: the same for variants that can share a run of nvcc
  _dc_new_field(`image')          # the name of its image
  _dc_new_field(`answer')         # the symbol of its answer
_dc_new_key(`first name')         # the name of the variant whose id is 1
_dc_new_key(`rows')               # the lines of NAME.def
_dc_new_key(`strides')            # this and the next four are the C initializers of those members
_dc_new_key(`cells')              # of dc_family and dc_conditions; cells is empty if the family
_dc_new_key(`nodes')              # has no need of it
_dc_new_key(`numbers')
_dc_new_key(`roots')

_dc_new_list(`answer')            # each is represented by the first selected variant that has it
  _dc_new_field(`stem')           # the stem, the C symbol and the id of that variant
  _dc_new_field(`symbol')
  _dc_new_field(`variant')
_dc_new_key(`answer of:VALUES')   # the symbol of the answer that has those AXIS and FLAG values

_dc_new_list(`image')             # what each run of nvcc makes
  _dc_new_field(`name')           # that of a batch, or the stem of its one variant
  _dc_new_field(`arch')           # the field arch of its variants, or 0
  _dc_new_field(`only')           # their ONLY_ARCH
  _dc_new_field(`nvcc')           # their NVCC_FLAGS
  _dc_new_field(`units')          # under BATCH: the #include lines of its variants
_dc_new_key(`image named:NAME')   # the number of the image
_dc_new_key(`edited')             # ID:KIND:SOURCE for each editor's header, with blanks between
_dc_new_key(`edited:SOURCE')      # set once that source has one
_dc_new_key(`needs:NEED')         # set once the plan has named a variant with that need
