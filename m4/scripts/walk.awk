# Finds the combinations of values that meet every requirement. Part of the program that
# variants.awk describes.
#
# The walk fixes one axis after another, and turns back as soon as the bounds of a requirement show
# that it must fail. So its cost follows the combinations that survive.

# Walks over the combinations that meet the conditions in the set wanted, and have the value
# pinned[AXIS] on each axis in pinned. If keeps is set, it adds to the table, for each combination
# of the axes other than SEARCH, the first that it finds. Otherwise it only looks for one. Gives how
# many it found, or -1 if it had to reject too many.
function walk(wanted, pinned, keeps,    c, a, depth, searches, found) {
    tested_count = rejections = 0
    for (c = 1; c <= condition_count; c++)
        if (c in wanted)
            settled_at[tested[++tested_count] = c] = axis_count + 1
    for (searches = 0; searches < 2; searches++) {
        for (a = 1; a <= axis_count; a++)
            if (is_searched[a] == searches)
                axis_at[++depth] = a
        if (!searches)
            listed_depth = keeps ? depth : 0
    }
    for (a = 1; a <= axis_count; a++) {
        position[a] = OPEN
        first_position[a] = a in pinned ? pinned[a] : 0
        last_position[a] = a in pinned ? pinned[a] : axis_size[a] - 1
    }
    is_keeping = keeps
    found = may_hold(0) ? descend(1, 0) : 0
    return rejections > max_rejections ? -1 : found
}

function descend(depth, cell,    a, p, found, start) {
    if (depth > axis_count) {
        if (is_keeping)
            add_variant(cell)
        return 1
    }
    a = axis_at[depth]
    for (p = first_position[a]; p <= last_position[a] && rejections <= max_rejections; p++) {
        position[a] = p
        start = ++clock
        if (may_hold(depth))
            found += descend(depth + 1, cell + p * stride[a])

        # If this axis had no part in any rejection, its other values would fare no better.
        if (found ? depth > listed_depth : blamed_at[a] < start)
            break
    }
    position[a] = OPEN
    return found + 0
}

# Whether the conditions may hold, now that the axes down to this depth are fixed. A fault counts
# only in a whole combination that meets the earlier conditions, since one of those may guard it.
function may_hold(depth,    t, c, n, a) {
    for (t = 1; t <= tested_count; t++) {
        if (settled_at[c = tested[t]] < depth)
            continue
        settled_at[c] = axis_count + 1
        if (depth > 0 && depth < axis_count && !((c, axis_at[depth]) in mentions))
            continue
        if (fault[n = evaluate(c)] && depth == axis_count)
            refuse_fault(c)
        if (low[n] && !fault[n])
            settled_at[c] = depth
        if (high[n])
            continue
        for (a = 1; a <= axis_count; a++)
            if ((c, a) in mentions)
                blamed_at[a] = clock
        rejections++
        return 0
    }
    return 1
}

# Whether some combination with the pinned values meets the first count requirements, and also the
# condition extra, if that is not 0. One that is too hard to decide is taken to exist.
function exists(count, extra, pinned,    wanted) {
    for (wanted[extra]; count > 0; count--)
        wanted[count]
    return walk(wanted, pinned, 0) != 0
}

# The requirement that takes the last combination with the pinned values, or 0 if one is left.
function excluding_requirement(pinned,    c) {
    for (c = 1; c <= requirement_count; c++)
        if (!exists(c, 0, pinned))
            return c
    return 0
}

function holds(c) {
    if (fault[evaluate(c)])
        refuse_fault(c)
    return low[last_node[c]]
}

function is_allowed(    c) {
    for (c = 1; c <= requirement_count; c++)
        if (fault[evaluate(c)] || !low[last_node[c]])
            return 0
    return 1
}
