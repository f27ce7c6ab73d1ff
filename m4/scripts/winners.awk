# Reads a wisdom file, and writes a call for selector.m4 for each variant of DC_FAMILY in it.
# host/runtime/wisdom/file.c has the format.

{
    count = split(tolower($0), lines, "\r")
    for (i = 1; i <= count; i++)
        if (split(lines[i], fields) >= 8 && fields[1] == tolower(ENVIRON["DC_FAMILY"]) &&
            fields[2] ~ /^[a-z0-9_+]+$/)
            print "_dc_set(`winner:" fields[2] "')"
}
