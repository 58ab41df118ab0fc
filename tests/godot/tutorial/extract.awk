# Writes what a reader has after step `last` of the tutorial into `folder`.
#
# A block goes to the file that is named at the end of the text before it, and is added to that file
# if the text says so. A text block is what its step prints, and goes to printed.STEP.txt.
/^## / { step++ }
step > last { exit }
/^```$/ { close(file); file = ""; next }
file { print >>file; next }
/^```/ {
    count = split(before, parts, "`")
    if ($0 == "```text") {
        file = folder "/printed." step ".txt"
    } else if (parts[count] == ":") {
        file = folder "/" parts[count - 1]
    } else {
        print FILENAME ":" FNR ": the text before this block names no file" >"/dev/stderr"
        exit 1
    }
    if (before !~ /Add this to the end of/) {
        printf "" >file
        close(file)
    }
}
NF { before = $0 }
