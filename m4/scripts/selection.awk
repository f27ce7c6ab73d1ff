# Applies the terms of VARIANTS, whose words selector.m4 has turned into sets of values. Part of the
# program that variants.awk describes.

# Reads a line: term, its number, 1 to add or 0 to remove, x if it is for winners only, and for each
# word the values that the word names, each as AXIS:POSITION and a blank.
function read_term(    t, w, values, i) {
    term_number[t = ++term_count] = $2
    term_verdict[t] = $3 + 0
    is_for_winners[t] = $4 != ""
    for (w = 5; w <= NF; w++) {
        word_values[t, ++word_count[t]] = $w
        for (i = split($w, values, " "); i > 0; i--)
            word_names[t, word_count[t], values[i]]
    }
}

# The cell of the one combination that a term names, or -1 if it leaves any axis open.
function cell_of_term(t,    w, parts, seen, cell) {
    for (w = 1; w <= word_count[t]; w++) {
        if (split(word_values[t, w], parts, /[: ]/) != 3 || seen[parts[1]]++)
            return -1
        cell += parts[2] * stride[parts[1]]
    }
    return word_count[t] == axis_count ? cell : -1
}

function has_word(t, w, cell,    a) {
    for (a = 1; a <= axis_count; a++)
        if ((t, w, a) in word_axes && (t, w, a ":" position_in(cell, a)) in word_names)
            return 1
    return 0
}

function apply_term(t,    w, values, i, cell, id, last, has_match, is_matched) {
    for (w = 1; w <= word_count[t]; w++)
        for (i = split(word_values[t, w], values, " "); i > 0; i--)
            word_axes[t, w, values[i] + 0]
    id = 1
    last = variant_count
    if ((cell = cell_of_term(t)) >= 0)
        id = last = key(cell) in id_in ? id_in[key(cell)] : 0
    for (; id && id <= last; id++) {
        for (w = 1; w <= word_count[t] && has_word(t, w, cell_of[id]); w++)
            continue
        if (w <= word_count[t])
            continue
        has_match = 1
        if (!is_for_winners[t] || key(cell_of[id]) in is_winner) {
            is_selected[id] = term_verdict[t]
            is_matched = 1
        }
    }
    if (is_matched)
        print "_dc_note_match(" term_number[t] ")"
    else if (has_match)
        explain_term(t, wisdom_path " names none of these; run: make dc-tune DIECAST_WISDOM=" \
                        wisdom_path)
    else
        explain_mismatch(t)
}

function explain_term(t, reason) { print "_dc_note_reason(" term_number[t] ", `" reason "')" }

# Pins one value for each word from w on. If there is no way to, clash is an axis that got two.
function pin_words(t, w, pinned,    values, count, i, parts) {
    if (w > word_count[t])
        return 1
    count = split(word_values[t, w], values, " ")
    for (i = 1; i <= count; i++) {
        split(values[i], parts, ":")
        if (!(parts[1] in pinned)) {
            pinned[parts[1]] = parts[2] + 0
            if (pin_words(t, w + 1, pinned))
                return 1
            delete pinned[parts[1]]
        } else if (pinned[parts[1]] != parts[2] + 0) {
            clash = parts[1]
        } else if (pin_words(t, w + 1, pinned)) {
            return 1
        }
    }
    return 0
}

function explain_mismatch(t,    pinned, c) {
    if (!pin_words(t, 1, pinned))
        explain_term(t, "a variant has one value of " axis_name[clash] "; use a comma for \"or\"")
    else if ((c = excluding_requirement(pinned)))
        explain_term(t, "REQUIRE(" condition_text[c] ") rules it out; choose other values")
    else
        explain_term(t, "the table has only the first combination of the SEARCH values, and " \
                        "those that the WISDOM file names; select by the other axes")
}

# A family that no term mentions is built in full, and so is one whose first term removes.
function select_variants(    id, t) {
    for (id = 1; id <= variant_count; id++)
        is_selected[id] = !term_count || !term_verdict[1]
    for (t = 1; t <= term_count; t++)
        apply_term(t)
}
