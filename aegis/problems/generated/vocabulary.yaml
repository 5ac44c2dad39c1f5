# The interchangeable parts of a problem. A row's `spec` defaults to its `rust`.
#
# $x and $y are operands. $c is a threshold, which may become a parameter; $e is a higher one; $m is a modulus;
# $r is a remainder of it; $d is a small positive number. `needs` lists traits of the elements (see `Elements`).

# English that completes "the element is …". Each is one comparison, or comparisons joined by `&&`.
predicates:
  - {english: "even", rust: "$x % 2 == 0"}
  - {english: "odd", rust: "$x % 2 != 0"}
  - {english: "a multiple of $m", rust: "$x % $m == 0"}
  - {english: "$r more than a multiple of $m", rust: "$x % $m == $r", needs: [natural]}
  - {english: "greater than $c", rust: "$x > $c"}
  - {english: "at least $c", rust: "$x >= $c"}
  - {english: "less than $c", rust: "$x < $c"}
  - {english: "at most $c", rust: "$x <= $c"}
  - {english: "equal to $c", rust: "$x == $c"}
  - {english: "different from $c", rust: "$x != $c"}
  - {english: "negative", rust: "$x < 0", needs: [negative]}
  - {english: "positive", rust: "$x > 0", needs: [negative]}
  - {english: "between $c and $e inclusive", rust: "$x >= $c && $x <= $e", spec: "$c <= $x <= $e"}
  - {english: "within $d of zero", rust: "$x >= -$d && $x <= $d", spec: "abs($x) <= $d", needs: [negative]}
  - {english: "even and greater than $c", rust: "$x % 2 == 0 && $x > $c", spec: "$x % 2 == 0 and $x > $c"}
  - {english: "odd and at least $c", rust: "$x % 2 != 0 && $x >= $c", spec: "$x % 2 != 0 and $x >= $c"}

letter_predicates:
  - {english: "equal to $c", rust: "$x == $c"}
  - {english: "different from $c", rust: "$x != $c"}
  - {english: "before $c in the alphabet", rust: "$x < $c"}
  - {english: "no earlier than $c in the alphabet", rust: "$x >= $c"}
  - {english: "no later than $c in the alphabet", rust: "$x <= $c"}

# English that completes "an element's score is …". On elements up to 1,000 in size, each stays within 10,000,
# and is not negative unless elements may be.
transforms:
  - {english: "its square", rust: "$x * $x", needs: [small]}
  - {english: "its absolute value", rust: "$x.abs()", spec: "abs($x)", needs: [negative]}
  - {english: "its negation", rust: "-$x", needs: [negative]}
  - {english: "$m times its value", rust: "$m * $x"}
  - {english: "its value plus $d", rust: "$x + $d"}
  - {english: "its value minus $c", rust: "$x - $c", needs: [negative]}
  - {english: "$m times its value, plus $d", rust: "$m * $x + $d"}
  - {english: "its remainder on division by $m", rust: "$x % $m", needs: [natural]}
  - {english: "its value divided by $m, rounded down", rust: "$x / $m", spec: "$x // $m", needs: [natural]}
  - {english: "the lesser of its value and $c", rust: "std::cmp::min($x, $c)", spec: "min($x, $c)"}
  - {english: "the greater of its value and $c", rust: "std::cmp::max($x, $c)", spec: "max($x, $c)"}
  - {english: "its distance from $c", rust: "($x - $c).abs()", spec: "abs($x - $c)", needs: [signed]}

# English that completes "$x is … $y".
relations:
  - {english: "greater than", rust: "$x > $y", traits: [order]}
  - {english: "less than", rust: "$x < $y", traits: [order]}
  - {english: "at least as great as", rust: "$x >= $y", traits: [order]}
  - {english: "no greater than", rust: "$x <= $y", traits: [order]}
  - {english: "equal to", rust: "$x == $y"}
  - {english: "different from", rust: "$x != $y"}
  - {english: "more than $d above", rust: "$x > $y + $d", needs: [number]}
  - {english: "no more than $c above", rust: "$x <= $y + $c", needs: [number]}
  - {english: "at least twice", rust: "$x >= 2 * $y", needs: [number]}
  - {english: "of the same parity as", rust: "($x + $y) % 2 == 0", needs: [number]}
  - {english: "of the opposite parity to", rust: "($x + $y) % 2 != 0", needs: [number]}
  - {english: "within $d of", rust: "($x - $y).abs() <= $d", spec: "abs($x - $y) <= $d", needs: [signed]}

# English that completes "take the … of the two". Each stays within 10,000 too.
combinations:
  - {english: "sum", rust: "$x + $y"}
  - {english: "product", rust: "$x * $y", needs: [small]}
  - {english: "greater", rust: "std::cmp::max($x, $y)", spec: "max($x, $y)"}
  - {english: "lesser", rust: "std::cmp::min($x, $y)", spec: "min($x, $y)"}
  - {english: "absolute difference", rust: "($x - $y).abs()", spec: "abs($x - $y)", needs: [signed]}
  - {english: "mean, rounded down,", rust: "($x + $y) / 2", spec: "($x + $y) // 2", needs: [natural]}

directions:
  - {english: largest, comparative: greater, function: max, beats: ">", ties: ">="}
  - {english: smallest, comparative: smaller, function: min, beats: "<", ties: "<="}

# What becomes of a stream of numbers of type $T. $terms is the stream as the body of a comprehension, $x is one
# of its numbers, and $test a predicate on that.
aggregates:
  - english: "the sum of these $noun"
    word: total
    type: $T
    variable: total
    start: "0"
    add: "total += $x;"
    spec: "sum($terms)"
    weight: 4
  - english: "these $noun, in order"
    word: list
    type: Vec<$T>
    variable: out
    start: "Vec::new()"
    add: "out.push($x);"
    spec: "[$terms]"
    weight: 5
  - english: "how many of these $noun are $test"
    word: count
    type: usize
    variable: hits
    start: "0"
    add: "if $test {\nhits += 1;\n}"
    spec: "len([t for t in [$terms] if $test])"
    weight: 2
  - english: "whether any of these $noun is $test"
    word: check
    type: bool
    variable: found
    start: "false"
    add: "if $test {\nfound = true;\n}"
    spec: "any($test for t in [$terms])"
  - english: "the largest of these $noun"
    word: max
    type: $T
    variable: best
    start: "$T::MIN"
    add: "best = std::cmp::max(best, $x);"
    spec: "max($terms)"
    needs: [non_empty, negative]
    weight: 2
  - english: "the largest of these $noun"
    word: max
    type: $T
    variable: best
    start: "0"
    add: "best = std::cmp::max(best, $x);"
    spec: "max($terms)"
    needs: [non_empty, natural]
    weight: 2
  - english: "the smallest of these $noun"
    word: min
    type: $T
    variable: best
    start: "$T::MAX"
    add: "best = std::cmp::min(best, $x);"
    spec: "min($terms)"
    needs: [non_empty]
  - english: "the largest of these $noun, or 0 if none is positive"
    word: max
    type: $T
    variable: best
    start: "0"
    add: "best = std::cmp::max(best, $x);"
    spec: "max([0] + [$terms])"
    needs: [maybe_empty]
    weight: 2
  - english: "the smallest of these $noun, or 0 if none is negative"
    word: min
    type: $T
    variable: best
    start: "0"
    add: "best = std::cmp::min(best, $x);"
    spec: "min([0] + [$terms])"
    needs: [maybe_empty, negative]

# Other names for the variables that templates use.
synonyms:
  nums: [items, data, readings, entries, samples, numbers, xs]
  other: [others, extra, ys, second]
  raw: [input, source, original]
  grid: [matrix, board, cells, table]
  text: [s, word, letters]
  root: [tree, top]
  head: [list, chain]
  total: [acc, tot, running]
  best: [answer, record, extreme]
  out: [output, collected, res]
  hits: [tally, matching, counter]
  found: [any_found, spotted]
  low: [lo]
  high: [hi]
  mid: [middle, probe]
  stack: [pending, waiting]
  dp: [memo, solved]
  width: [k, span, size]
  target: [goal, wanted, key]
  budget: [allowance, capacity]
