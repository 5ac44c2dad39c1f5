"""The constraint forms that aegis reads: one row each. The first row that matches a line and builds is taken."""

# A pattern reads best on one line.
# ruff: noqa: E501
import re
from collections.abc import Iterator

from aegis.core.spec.syntax import Expr, SpecError
from aegis.problems.constraints import builders as b
from aegis.problems.constraints.builders import Builder, each
from aegis.problems.constraints.definitions import COMPONENTS, NODE_COUNT
from aegis.problems.constraints.phrases import Phrase
from aegis.problems.constraints.scope import Scope
from aegis.problems.constraints.text import QUOTED

_NAME = r"(?:(?:the|given|input|array|string|matrix|linked) )*[\w.]+(?:\[[^\[\]]*\])*(?:\.length)?"

# What the capitals in a pattern stand for.
_MACROS = {
    "<S>": rf"(?P<s>{_NAME}(?:(?:,? and |, ?){_NAME}){{0,7}})",
    "<T>": r"(?:the )?(?:array |string |list |given )?(?P<t>\w+(?:\[\w\])*)",
    "<ALL>": r"(?:(?:all|each|every|both|the|of|given) )*",
    "<NOUN>": r"(?P<noun>(?:node )?(?:value|element|integer|number|entr(?:y|ie)|digit|character|letter|string|word|pair"
    r"|point|position|coordinate|interval|name|id|row|item)s?)",
    "<IS>": r"(?:is|are)",
    "<UNIQUE>": r"(?:pairwise )?(?:unique|distinct|different)",
    "<HAS>": r"(?:only )?(?:consists?(?: only)? of|contains?|has|have|(?:is|are) (?:composed|made(?: up)?)(?: only)? of)",
    "<LACKS>": r"(?:(?:does|do) not (?:contain|have)(?: any)?|(?:has|have|contains?) no)",
    "<RANGE>": r"(?:(?:in |within )?the (?:inclusive )?range (?:of )?(?=\[)|between |from )\[?(?P<low>[^,\[]+?)"
    r"(?:, ?(?!\d{3}\b(?!\]))| and | to )(?P<high>.+?)\]?(?: \(?inclusive\)?)?",
    "<HOW>": r"(?P<how>at least|at most|no more than|exactly|only)",
    "<K>": r"(?P<k>\d+|zero|one|two|three|four|five)",
    "<CONSTANT>": rf"(?P<t>-?\d+|{QUOTED})(?:'?s)?",
    "<AT_MOST>": r"(?:is at most|does not exceed|is less than or equal to|<=) (?P<high>.+)",
    "<ORDER>": r"(?P<order>(?:strictly )?(?:non-?)?(?:increasing|decreasing|ascending|descending))",
    "<NODES>": NODE_COUNT,
    "<EDGES>": r"(?P<g>edge|road|connection|path|highway|flight|corridor)s?",
}

_SAME_LENGTH = "all(len(w) == len(s[0]) for w in s)"
_ZERO_OR_NONE_LEADING = "s == ZERO or s[:1] != ZERO"
_WORDS = "all(s[i] != 32 or s[i + 1] != 32 for i in range(len(s) - 1))"
_DEPTHS = "fold(lambda depth, c: -1 if depth < 0 else depth + 1 if c == 40 else depth - 1 if c == 41 else depth, 0, s)"
_CLOCK = (
    "len(s) == 5 and '0' <= s[0] <= '2' and '0' <= s[1] <= '9' and s[2] == ':' and '0' <= s[3] <= '5'"
    " and '0' <= s[4] <= '9' and (s[0] < '2' or s[1] < '4')"
)
_MOUNTAIN = "any(is_increasing(s[: top + 1]) and is_increasing(reversed(s[top:])) for top in range(1, len(s) - 1))"

_ROWS: tuple[tuple[str, Builder], ...] = (
    # Lines that restrict no input
    (r"(?:Note: )?This (?:question|problem) is the same as.*", b.nothing),
    (r"Answers? .*(?:within .* of the \w+ (?:answer|value)|accepted).*", b.nothing),
    (r"(?:The \w+|There) (?:may|might|can|could)(?: not)? (?:contain|be|have) (?:connected|(?:multiple|repeated|duplicate|self-loops)\b(?!.* (?:but|not|no|only|at most)\b).*)", b.nothing),
    # Comparisons
    (COMPONENTS, b.row_parts),
    (r"(?P<s>\w+)\[i\] != (?P=s)\[j\],? (?:for|if|when|where) (?:all |any |every )?i != j", each("distinct(s)")),
    (r"(?P<s>\w+)\[i\] < (?P=s)\[j\] for (?:all )?[01] <= i < j <=? (?P=s)\.length", each("is_increasing(s)")),
    (r"(?P<s>\w+)\[i\]\.length == (?P=s)\[j\]\.length", each(_SAME_LENGTH)),
    (r"(?P<s>\w+(?:\[\w\])*) ==? (?P<what>-?\d+(?:, -?\d+)*,? or -?\d+)", b.one_of),
    (r"(?P<text>.*[<>=].*?),? (?:for|where|when) (?:all |any |every |each )?(?P<guard>[^,]*[<>=][^,]*)", b.compared),
    (r"(?P<text>.*[<>=].*?)(?:,? for (?:all|any|every|each) (?:valid )?(?:index )?[ij])?", b.compared),
    (r"There is (?:at least one|an|some) (?:index )?i such that (?P<text>.*)", b.some_index),
    # Lists and trees
    (r"<NODES> is (?:an integer )?<RANGE>", each("low <= len(s) <= high")),
    (r"<NODES> is an even integer <RANGE>", each("low <= len(s) <= high and len(s) % 2 == 0")),
    (r"<NODES> is even", each("len(s) % 2 == 0")),
    (r"<NODES> is (?P<k>\w+)", each("len(s) == k")),
    (r"(?:<NODES>|(?:The )?number of nodes) <AT_MOST>", each("len(s) <= high")),
    (r"<ALL>(?:linked )?(?:list|tree) (?:contains|has) <RANGE> nodes", each("low <= len(s) <= high")),
    (r"The (?:depth|height) of the tree is <RANGE>", each("low <= height(s) <= high")),
    (r"The (?:depth|height) of the tree <AT_MOST>", each("height(s) <= high")),
    (r"(?:Each|Every) node has a unique value", each("distinct(values(s))")),
    (r"<S> is a (?:valid )?(?:binary search tree|BST)", each("is_increasing(inorder(s))")),
    # Ranges and arithmetic
    (r"<S> is in the range \[(?P<low>\d+), the number of <UNIQUE> (?:\w+ in )?<T>(?:\[i\])?\]", b.at_most_distinct),
    (r"<S> <IS> (?:an integer |integers )?<RANGE>", each("low <= s <= high", b.number)),
    (r"<ALL>(?:value|element|integer|number)s? (?:in|of) <S> <IS> <RANGE>", each("low <= s <= high", b.number)),
    (r"The (?:length|size) of <S> is <RANGE>", each("low <= len(s) <= high")),
    (r"The (?:length|size) of <S> <AT_MOST>", each("len(s) <= high")),
    (r"<ALL><S> <IS> (?:an )?even(?: integers?| numbers?)?", each("s % 2 == 0")),
    (r"<ALL><S> <IS> (?:an )?odd(?: integers?| numbers?)?", each("s % 2 == 1")),
    (r"(?:<S> has an even length|The length of (?P<also>\w+) is even)", each("len(s) % 2 == 0")),
    (r"<S> <IS> (?:a multiple of|divisible by) (?P<k>\S+)", each("s % k == 0")),
    (r"(?P<k>\w+) divides <S>", each("s % k == 0")),
    (r"(?P<s>[\w.]+(?: [+-] \d)?) is a power of (?P<k>\d+|two)", each("any(s == k**e for e in range(64))")),
    (r"<S> <IS> (?:a )?prime(?: numbers?)?", each("2 <= s and all(s % d != 0 for d in range(2, s))")),
    (r"(?P<s>\w+) and (?P<t>\w+) are coprime(?: integers)?", each("gcd(s, t) == 1")),
    (r"<S> is not empty", each("1 <= len(s)")),
    (r"The sum of (?:all )?(?P<s>Node\.val|\w+\[i\]) is (?P<k>\w+)", each("sum(s) == k")),
    (r"(?:The )?(?:total )?sum of (?:all )?(?P<s>\w+\[i\])\.length <AT_MOST>", b.total_length),
    (r"The (?:sum of (?:the )?lengths?|total length) of <ALL>(?:\w+ in )?<S>(?: combined)? <AT_MOST>", b.total_length),
    (r"All (?P<s>\w+)\[i\]\.length are (?:equal|the same)", each(_SAME_LENGTH)),
    (r"<ALL>\w+ (?:in|of) <S> (?:have|has|are of) the same length", each(_SAME_LENGTH)),
    # Choices and alphabets
    (r"<ALL><S> <IS> (?:either |one of (?:the (?:characters|following:?) )?|equal to (?:the character )?|in (?=[\[{]))?(?P<what>.+)", b.one_of),
    (r"<ALL>(?P<all>)<NOUN> (?:in|of) <S> <IS> (?:either )?(?P<what>.+)", b.one_of),
    (r"<ALL><S> (?:both )?<HAS> (?P<what>.+)", b.letters),
    (r"<ALL>(?P<all>)<S> <HAS> (?:only )?(?P<what>.+?)(?: only)?", b.one_of),
    (r"<ALL>(?:character|letter|string|word)s? (?:in|of) <S> (?:<IS>|<HAS>) (?P<what>.+)", b.letters),
    (r"There are only (?P<what>.+) in <S>", b.letters),
    (r"<ALL><S> <IS> (?P<what>.+)", b.one_letter),
    (r"<S> <HAS> (?:only )?<UNIQUE> (?P<what>.*(?:letters|digits))", b.distinct_letters),
    (r"<S> consists of characters with ASCII values <RANGE>", each("low <= s <= high", b.leaf)),
    (r"<S> contains each (?P<what>.+ letter) exactly once(?: in some order)?", b.whole_alphabet),
    (r"<S> (?:always )?(?:starts|begins) with (?:the character )?(?P<t>'.'|\".\")", each("s[:1] == t", b.text_of)),
    (r"<S> <LACKS> <CONSTANT>", each("s != t", b.leaf)),
    (r"<S> <LACKS> leading (?:zero(?:e?s)?|0's)", b.no_leading_zero("s[:1] != ZERO")),
    (r"<S> <LACKS> leading (?:zero(?:e?s)?|0's)", b.no_leading_zero(_ZERO_OR_NONE_LEADING)),
    (r"<ALL><S> <LACKS> leading zero(?:e?s)?,? except (?:for )?(?:the )?(?:number )?(?:zero|0) itself", b.no_leading_zero(_ZERO_OR_NONE_LEADING)),
    (r"(?:<S> <LACKS>|There are no) leading or trailing spaces(?: in \w+)?", each("s[:1] != ' ' and reversed(s)[:1] != ' '", b.text_of)),
    (r"<ALL>(?:word|token)s (?:in|of) <S> are separated by (?:a single|exactly one|one) space", each(_WORDS, b.text_of)),
    (r"There is (?:a single|exactly one) space between consecutive words (?:in|of) <S>", each(_WORDS, b.text_of)),
    (r"<S> <LACKS> two consecutive spaces", each(_WORDS, b.text_of)),
    (r"(?:There is at least one word in <S>|(?P<also>\w+) contains at least one word)", each("any(c != 32 for c in s)", b.text_of)),
    (r"<S> is a (?:balanced parentheses string|valid parentheses string|VPS)", each(f"{_DEPTHS} == 0", b.text_of)),
    (r"<S> <IS> (?:a valid time )?in the (?:form|format) \"?HH:MM\"?", each(_CLOCK, b.text_of)),
    # Distinctness
    (r"<ALL>(?:pairs?|tuples?|points?|triplets?)? ?[(\[](?P<s>\w+(?:, ?\w+)+)[)\]] <IS> <UNIQUE>", b.distinct_tuples),
    (r"<ALL>(?:(?:pair|tuple|edge)s?|<NOUN>) (?:in|of) <S> (?:combined|together) <IS> <UNIQUE>", b.distinct_together),
    (r"<ALL>(?:position|location|point|cell)s (?:in|of) <S> <IS> <UNIQUE>", b.distinct_together),
    (r"<ALL><NOUN> (?:in|of) <ALL><S> <IS> <UNIQUE>", each("distinct(s)", b.items)),
    (r"<S> <HAS> (?:only |a list of )?<UNIQUE> <NOUN>", each("distinct(s)", b.items)),
    (r"<ALL><S> <LACKS> (?:duplicated?|repeated)(?:s| <NOUN>)", each("distinct(s)", b.items)),
    (r"There are no (?:duplicated?|repeated)(?:s| <NOUN>) (?:in|on|among) <S>", each("distinct(s)", b.items)),
    (r"Each <NOUN> (?:occurs|appears) at most once in <S>", each("distinct(s)", b.items)),
    (r"(?P<each><ALL>)(?:<NOUN> )?(?P<s>[\w.]+(?:\[\w\])*)(?: (?:value|time|name)s?)? <IS> <UNIQUE>", b.distinct),
    (r"<S> (?:are <UNIQUE>|have <UNIQUE> values)", b.distinct),
    (r"No two (?P<s>\w+) (?:are (?:the same|equal|identical|(?:at|in|on) the same (?:coordinate )?(?:point|position|cell|square)))", each("distinct(s)")),
    (r"No \w+ (?:is present|appears) in both (?P<s>\w+) and (?P<t>\w+)", each("all(x not in t for x in s)")),
    (r"There are <HOW> <K> <UNIQUE> <NOUN> in <S>", each("len(unique(s)) COMPARES k", b.items)),
    # Order
    (r"<ALL>(?:<NOUN> (?:in|of) )?<S> (?:both )?<IS> (?:sorted )?(?:in )?(?:an? )?<ORDER>(?: order| array| sequence)?", b.ordered),
    (r"<S> forms? an? <ORDER> sequence", b.ordered),
    (r"\w+ <IS> sorted by (?P<key>\w+) in (?:an? )?<ORDER> order", b.ordered),
    (r"\w+ <IS> sorted in (?:an? )?<ORDER> order (?:by|of) (?P<key>\w+)", b.ordered),
    (r"<S> <IS> sorted", b.ordered),
    (r"<ALL>\w+ in each row are sorted in (?:ascending|non-decreasing) order", b.on_grid("all(is_sorted(row) for row in s)")),
    (r"<ALL>\w+ in each column are sorted in (?:ascending|non-decreasing) order", b.on_grid("s[i][j] <= s[i + 1][j]")),
    (r"<S> is (?:sorted and rotated(?: between 1 and n times)?|an ascending array that is possibly rotated)", each("any(is_sorted(s[turn:] + s[:turn]) for turn in range(len(s)))")),
    (r"<S> is a mountain(?: array)?", each(_MOUNTAIN)),
    # Membership and counts
    (r"<ALL><S> <IS> (?:both )?(?:a )?permutations? of (?:all )?(?:the )?(?:integers |numbers )?<RANGE>", b.permutation_of_range),
    (r"<ALL><S> <IS> (?:a )?permutations? of \[(?P<low>\d), (?:\d, )*\.\.\., (?P<high>[^,]+)\]", b.permutation_of_range),
    (r"<S> is (?:a permutation|an anagram) of <T>", each("is_permutation(s, t)")),
    (r"(?P<s>\w+) and (?P<t>\w+) are (?:anagrams|permutations)(?: of each other)?", each("is_permutation(s, t)")),
    (r"<S> is a subsequence of <T>", each("is_subsequence(s, t)")),
    (r"<ALL><S> (?:<IS> (?:an? \w+ |one of the \w+ )?(?:in|from|of)|(?:(?:is|are) )?exists? in|equals? to an element of|(?:occurs|appears) (?:at least once )?in) <T>", b.member),
    (r"<ALL><NOUN> (?:in|of) <S> (?:also )?(?:appears?|<IS>|exists?) (?:also )?in <T>", each("all(x in t for x in s)")),
    (r"<S> (?:is not|does not (?:exist|appear|occur)) in <T>", each("s not in t")),
    (r"(?P<s>\w+\[(?P<t>\w)\]) does not contain (?P=t)", each("t not in s")),
    (r"If (?P<s>\w+)\[(\w)\] contains (\w), then (?P=s)\[\3\] contains \2", each("all(u in s[v] for u in range(len(s)) for v in s[u])")),
    (r"There <IS> <HOW> <K> <CONSTANT> in <S>", each("count(s, t) COMPARES k", b.cells)),
    (r"<S> <HAS> <HOW> <K> <CONSTANT>(?: character| symbol)?", each("count(s, t) COMPARES k", b.cells)),
    (r"There <IS> <HOW> <K> cells? with (?P<s>\w+)\[i\]\[j\] == <CONSTANT>", each("count(s, t) COMPARES k", b.cells)),
    (r"Each <NOUN> (?:in <S> )?appears (?:in (?P<also>\w+) )?exactly (?P<k>once|twice)", each("all(count(s, x) == k for x in s)", b.items)),
    (r"Each <NOUN> in <S> appears (?:either once or|at most) twice", each("all(count(s, x) <= 2 for x in s)", b.items)),
    (r"The (?:largest|maximum) <NOUN> (?:in|of) <S> is unique", each("count(s, max(s)) == 1", b.items)),
    # Graphs
    (r"(?:There are no|The graph <LACKS>) self[ -]?(?:loops|edges)", b.on_edges("all(e[0] != e[1] for e in s)")),
    (r"(?:There are no|The graph <LACKS>) (?:repeated|duplicated?|multiple|parallel) <EDGES>(?: among the (?P<among>\w+))?", b.no_repeated_edges),
    (r"There is at most one <EDGES> between (?:any|every|each) (?:two|pair of) \w+", b.no_repeated_edges),
    (r"(?:There are no|The graph <LACKS>) (?:self-loops (?:or|and no) \w+ edges|\w+ edges (?:or|and no) self-loops)", b.simple_graph),
    (r"There are no (?:repeated|duplicated?) (?P<s>\w+)", each("distinct(s)")),
    (r"No two \w+ are connected by more than one \w+", b.no_repeated_edges),
    (r"The (?:given |input )?graph is (?:always )?connected", b.connected),
    (r"(?:The graph represented by )?(?:The (?:given )?)?(?P<g>\w+) (?:represents?|forms?|is) a (?:valid )?(?P<tree>tree)", b.valid_tree),
)  # fmt: skip


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"(?<!\?P)<[A-Z_]+>", lambda macro: _MACROS[macro[0]], pattern), re.IGNORECASE)


FORMS = [(_compiled(pattern), build) for pattern, build in _ROWS]


def readings(line: str, scope: Scope) -> Iterator[list[Expr]]:
    """The facts of each form that fits `line`, with their indices still open."""
    for pattern, build in FORMS:
        if match := pattern.fullmatch(line):
            try:
                yield build(Phrase(match, scope))
            except SpecError:
                continue
