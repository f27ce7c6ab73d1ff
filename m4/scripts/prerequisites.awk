# Turns the output of includes.awk into a dependency file for the target DC_TARGET.

sub(/^\?/, "") { print ENVIRON["DC_TARGET"] ": $(wildcard " $0 ")"; next }
{ print ENVIRON["DC_TARGET"] ": " $0 "\n" $0 ":" }
