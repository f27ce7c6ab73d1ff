# Lists the variants of one family, and selects those to build. m4 would take a hundred times as
# long, so variants.m4 hands the axes and conditions to this program, and reads back calls of its
# own macros. The program is this file with bounds.awk, conditions.awk, constants.awk, walk.awk and
# selection.awk. variants.m4 has the lines of its input, whose fields are separated by tabs.
#
# A position is the index of a value on its axis, from 0. A cell numbers a combination of values: it
# is a mixed-radix number with the positions as digits, the last axis least significant. The ids of
# the variants count from 1 in order of cell.

BEGIN {
    FS = "\t"
    MAX_CELLS = 1e15 # awk's numbers are exact up to 2^53
}

$1 == "family" {
    family = $2; family_line = $3; max_variants = $4 + 0; wisdom_path = $5; candidate = $6
    max_rejections = 10 * larger(max_variants, 100000)
}
$1 == "axis" {
    axis_name[axis_named[tolower($2)] = ++axis_count] = $2
    has_search += is_searched[axis_count] = $3 + 0
    is_integral[axis_count] = $4 + 0
}
$1 == "value" { read_value(axis_count, axis_size[axis_count]++) }
$1 == "macro" { macro_axis[$2] = $3 + 0; macro_column[$2] = $4 + 0 }
$1 == "constant" { macro_axis[$2] = 0; constant_type[$2] = $3; constant_text[$2] = $4 }
$1 == "claim" { claimed_by[$2] = $3 }
$1 == "require" || $1 == "rule" {
    condition_line[++condition_count] = $2
    condition_text[condition_count] = $3
    rule_kind[condition_count] = $4
    rule_setting[condition_count] = $5
    rule_host[condition_count] = $6
    requirement_count += $1 == "require"
}
$1 == "term" { read_term() }

function read_value(a, p,    name, i) {
    value_name[a, p] = $2
    axis_with[name = tolower($2)] = a
    position_of[name] = position_of[tolower(axis_name[a] "=" name)] = p
    position_of[tolower(axis_name[a] "=" $3)] = p
    for (i = 4; i <= NF; i++)
        value_columns[a, p] = value_columns[a, p] ", " (value_text[a, p, i - 4] = $i "")
}

function report(line, message) {
    print "_dc_blame_line(" line ")_dc_error(`" message "')"
    has_failed = 1
}

function stop(line, message) {
    report(line, message)
    exit
}

## Cells

function key(cell) { return sprintf("%.0f", cell) }
function position_in(cell, a) { return (cell - cell % stride[a]) / stride[a] % axis_size[a] }

# Sets position, and gives the name of the combination.
function enter(cell,    a, name) {
    for (a = 1; a <= axis_count; a++)
        name = name (a > 1 ? "+" : "") value_name[a, position[a] = position_in(cell, a)]
    return axis_count ? name : "default"
}

# The cell of a variant's name, or -1 if REQUIRE or the axes have no such combination.
function cell_of_name(name,    words, a, cell) {
    for (a = split(tolower(name), words, "+"); a > 0; a--)
        if (words[a] in axis_with && a <= axis_count)
            cell += position_of[words[a]] % axis_size[a] * stride[a]
    return tolower(enter(cell)) == tolower(name) && is_allowed() ? cell + 0 : -1
}

## The table

function refuse_size() {
    stop(family_line, "the family has over " max_variants " variants; drop values, turn a TUNE " \
                      "into a SEARCH, or raise DC_MAX_VARIANTS")
}

function add_variant(cell) {
    if (key(cell) in id_in)
        return
    if (variant_count == max_variants)
        refuse_size()
    is_unsorted += variant_count && cell < cell_of[variant_count]
    cell_of[id_in[key(cell)] = ++variant_count] = cell
}

function sort_cells(first, last,    middle, merged, i, j, k) {
    if (first >= last)
        return
    sort_cells(first, middle = int((first + last) / 2))
    sort_cells(middle + 1, last)
    j = middle + 1
    for (i = k = first; k <= last; k++)
        merged[k] = cell_of[j > last || (i <= middle && cell_of[i] < cell_of[j]) ? i++ : j++]
    for (k = first; k <= last; k++)
        id_in[key(cell_of[k] = merged[k])] = k
}

# host/runtime/wisdom/file.c has the format.
function read_winners(    text, lines, i, fields, cell) {
    while ((getline text <wisdom_path) > 0) {
        for (i = split(tolower(text), lines, "\r"); i > 0; i--) {
            if (split(lines[i], fields, " ") < 8 || fields[1] != tolower(family) ||
                (cell = cell_of_name(fields[2])) < 0)
                continue
            is_winner[key(cell)]
            add_variant(cell)
        }
    }
}

function fill_table(    a, listed, wanted, none) {
    listed = cell_count = 1
    for (a = axis_count; a > 0; a--) {
        stride[a] = cell_count
        cell_count *= axis_size[a]
        listed *= is_searched[a] ? 1 : axis_size[a]
    }
    if (!requirement_count && listed > max_variants)
        refuse_size()
    if (cell_count > MAX_CELLS)
        stop(family_line, "the axes have over 10^15 combinations; drop values")
    if (candidate != "" && cell_of_name(candidate) < 0)
        stop(family_line, "there is no longer a combination " candidate "; run make dc-tune again")
    if (candidate != "")
        return add_variant(cell_of_name(candidate))

    for (a = 1; a <= requirement_count; a++)
        wanted[a]
    if (walk(wanted, none, 1) < 0)
        stop(family_line, "REQUIRE has rejected over " max_rejections " combinations one by one; " \
             "split it into conditions on fewer axes, declare those axes first, or raise " \
             "DC_MAX_VARIANTS")
    if (!variant_count && (a = excluding_requirement(none)))
        stop(condition_line[a],
             "no variant is left after REQUIRE(" condition_text[a] "); loosen it")
    if (wisdom_path != "")
        read_winners()
    if (is_unsorted)
        sort_cells(1, variant_count)
}

## Each variant

# Adds the setting of the rule c to the fields in `of`, for the variant `name`.
function apply_rule(c, name, of,    kind, setting) {
    kind = rule_kind[c]
    setting = rule_setting[c]
    if (kind in of && (kind == "source" || kind == "only" && of[kind] != setting))
        stop(condition_line[c], name " would have both " of[kind] " and " setting " as its " \
             (kind == "source" ? kind : "ONLY_ARCH") "; narrow one condition")
    if (kind == "source")
        of["hosted"] = rule_host[c]
    if (kind == "arch" || kind == "only")
        of["arch"] = larger(of["arch"] + 0, int(setting))
    if (kind == "defines" && last_defined_for[rule_host[c]] == name)
        stop(condition_line[c], name " would have two DEFINEs of " rule_host[c] "; narrow one condition")
    if (kind == "defines") {
        last_defined_for[rule_host[c]] = name
        of[kind] = of[kind] setting " "
    } else if (kind == "nvcc" || kind == "cpu")
        of[kind] = of[kind] " " setting
    else if (kind != "arch")
        of[kind] = setting
    if ("only" in of && of["arch"] > int(of["only"]))
        stop(condition_line[c], name " would have both ONLY_ARCH(" of["only"] ") and MIN_ARCH(" \
                                of["arch"] "); narrow one condition")
}

# The arguments of _dc_add_variant that the rules give to the current combination. Variants can
# share a run of nvcc only if they have the same source and options, and each such set is numbered.
function apply_rules(name,    c, of, options, fields) {
    for (c = requirement_count + 1; c <= condition_count; c++) {
        if (holds(c)) {
            is_used[c] = 1
            apply_rule(c, name, of)
        }
    }
    for (c in of)
        fields = fields "`" c "', `" of[c] "', "
    if (!((options = of["arch"] ":" of["only"] ":" of["source"] of["nvcc"]) in option_set))
        option_set[options] = "_" (++option_set_count)
    return fields "`options', `" option_set[options] "'"
}

function describe_variants(    id, name, symbol, constant, rules, values, columns, a) {
    for (id = 1; id <= variant_count; id++) {
        symbol = name = enter(cell_of[id])
        gsub(/\+/, "_", symbol)
        if (length(name) > 1000)
            stop(family_line, "the name of a variant would have over 1000 characters; shorten " \
                              "the values")
        if ((constant = toupper(family "_ID_" symbol)) in claimed_by)
            stop(family_line, "the variant " name " and " claimed_by[constant] " both need the C " \
                              "name " constant "; rename one")
        claimed_by[constant] = "the variant " name
        values = columns = ""
        for (a = 1; a <= axis_count; a++) {
            values = values "," (values_before[a] + position[a] + 1)
            columns = columns value_columns[a, position[a]]
        }
        row[id] = toupper(family) "_VARIANT(" constant ", " family "__" symbol ", \"" name "\"" \
                  columns ")"
        rules = condition_count > requirement_count ? ", " apply_rules(name) : ""
        if (id == 1)
            print "_dc_set(`first name', `" name "')"
        if (is_selected[id])
            print "_dc_add_variant(" id ", `" name "', `" values "'" rules ")"
    }
}

function refuse_idle_rules(    c, none) {
    for (c = requirement_count + 1; c <= condition_count && candidate == ""; c++)
        if (!is_used[c] && !(has_search && exists(requirement_count, c, none)))
            report(condition_line[c], "no variant meets " condition_text[c] \
                                      "; correct it, or remove the statement")
}

## The C initializers of the family's tables

function print_tables(    i) {
    printf "_dc_set(`variant:count', %d)_dc_set(`rows', `", variant_count
    for (i = 1; i <= variant_count; i++)
        print row[i]
    printf "')_dc_set(`strides', `"
    for (i = 1; i <= axis_count; i++)
        printf "%.0f, ", stride[i]
    printf "')_dc_set(`cells', `"
    for (i = 1; i <= variant_count && (variant_count < cell_count || has_search); i++)
        print "    " key(cell_of[i]) ","
    printf "')_dc_set(`nodes', `"
    for (i = 1; requirement_count && i <= last_node[requirement_count]; i++)
        printf "    {\"%s\", %.0f, %.0f, %.0f, %.0f},\n", operation[i], left[i], right[i],
            (operation[i] == "table" ? table_low[i] : third[i]), table_high[i]
    printf "')_dc_set(`numbers', `"
    for (i = 0; i < table_size; i++)
        printf "    %.0f,\n", table[i]
    printf "')_dc_set(`roots', `"
    for (i = 1; i <= requirement_count; i++)
        printf "%d, ", last_node[i]
    print "')"
}

END {
    for (i = 1; i <= axis_count; i++)
        values_before[i + 1] = values_before[i] + axis_size[i]
    for (condition = 1; condition <= condition_count; condition++)
        compile_condition(condition)
    if (has_failed)
        exit
    fill_table()
    select_variants()
    describe_variants()
    refuse_idle_rules()
    print_tables()
}
