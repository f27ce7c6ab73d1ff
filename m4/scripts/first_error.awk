# Prints the line of a failed build's output that says most: the compiler's first error.

{ gsub(/\033\[[0-9;]*[A-Za-z]|[\\\r]/, "") }
NR == 1 { chosen = $0 }
tolower($0) ~ /(error|fatal) *(#[0-9D-]+)?:|undefined/ { chosen = $0; exit }
END { print substr(chosen, 1, 900) }
