# Draws the benchmark's rows for 2,000 tags that have a ratio to reach, on a logarithmic scale.

BEGIN {
    FS = " *[|] *"
    left = 400
    decade = 105
    top = 56
    step = 22
}

function x(ratio) {
    return left + decade * (1 + log(ratio < 0.1 ? 0.1 : ratio) / log(10))
}

$3 ~ /^2,000 tags/ && $7 ~ /x$/ && $8 ~ /^[0-9.]+x$/ {
    y = top + step * rows++
    label = $2 substr($3, length("2,000 tags") + 1) " / " $4
    sub(/% match,/, "% of", label)
    gsub(/`| entities| [0-9]+\.[0-9.]+$|, with folding/, "", label)
    from = x(1) < x($7 + 0) ? x(1) : x($7 + 0)
    end = x(1) + x($7 + 0) - from
    body = body sprintf("<text x='%d' y='%d' text-anchor='end'>%s</text>\n", left - 8, y + 12, label)
    body = body sprintf("<rect x='%d' y='%d' width='%d' height='15' fill='%s'/>\n", from, y,
        end - from + 1, $10 ~ /no/ ? "#d9534f" : "#4f7cf0")
    body = body sprintf("<path d='M%d %dv19' stroke='#000'/>\n", x($8 + 0), y - 2)
    body = body sprintf("<path d='M%d %dv19' stroke='#000' stroke-dasharray='2'/>\n", x($9 + 0), y - 2)
    body = body sprintf("<text x='%d' y='%d'>%s</text>\n", (end > x($9 + 0) ? end : x($9 + 0)) + 6,
        y + 12, $7)
}

END {
    height = top + step * rows + 10
    printf "<svg xmlns='http://www.w3.org/2000/svg' width='1020' height='%d'", height
    print " font-family='sans-serif' font-size='12'>\n<rect width='100%' height='100%' fill='#fff'/>"
    printf "<text x='%d' y='20'>Times faster, with 2,000 tags.", left
    print " The solid mark must be reached, and the dotted one is the goal.</text>"
    for (ratio = 0.1; ratio < 20000; ratio *= 10) {
        printf "<path d='M%d %dV%d' stroke='#ddd'/>", x(ratio), top - 8, height - 8
        printf "<text x='%d' y='%d' text-anchor='middle'>%gx</text>\n", x(ratio), top - 14, ratio
    }
    printf "%s</svg>\n", body
}
