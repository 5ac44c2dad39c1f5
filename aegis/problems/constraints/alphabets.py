"""Reads a description of characters, such as "lowercase English letters, digits and '_'"."""

import re
from itertools import groupby
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits

from aegis.core.spec.parse import conjunction
from aegis.core.spec.syntax import Expr, Lit, Op, SpecError

_CASE = r"(lower|upper)(?:[ -]?case)?"
_LETTER = r"(?:letter|character|alphabet)s?"
_ENGLISH = r"(?:English |Latin )?"
_END = r"""(?:'(.)'|"(.)"|\b(\w)\b)"""

# Each phrase, with the characters that it names. The first that matches is taken.
_CLASSES = [
    (re.compile(pattern + r"(?!\w)", re.IGNORECASE), letters)
    for pattern, letters in (
        (rf"{_ENGLISH}{_CASE} (?:and|or|and/or) {_CASE} {_ENGLISH}{_LETTER}", ascii_letters),
        (rf"{_ENGLISH}letters? \((?:both )?{_CASE} and {_CASE}\)", ascii_letters),
        (rf"{_ENGLISH}(?:lower[ -]?case|small) {_ENGLISH}{_LETTER}", ascii_lowercase),
        (rf"{_ENGLISH}(?:upper[ -]?case|capital) {_ENGLISH}{_LETTER}", ascii_uppercase),
        (rf"(?:English|Latin) {_LETTER}", ascii_letters),
        (r"alphanumeric characters?", ascii_letters + digits),
        (r"printable ASCII characters?", "".join(map(chr, range(32, 127)))),
        (r"(?:any )?(?:valid |possible )?ASCII characters?", "".join(map(chr, range(128)))),
        (r"(?:decimal |numeric )?digits?", digits),
        (r"letters|(?<=\ba )letter", ascii_letters),
        (r"(?:white)?spaces?", " "),
        (r"parentheses|round brackets", "()"),
        (r"square brackets", "[]"),
        (r"curly brackets", "{}"),
        (r"commas?", ","),
        (r"dots?|periods?", "."),
        (r"dashes|dash|hyphens?", "-"),
        (r"underscores?", "_"),
        (r"stars?(?: \*)?|asterisks?", "*"),
        (r"question marks?", "?"),
    )
]
_RANGE = re.compile(
    rf"\(?(?:from |between )?{_END} ?(?:to|through|-|\.\.) ?{_END}\)?(?: \(?inclusive\)?)?"
    rf"|in the range \[{_END}, ?{_END}\]"
)
_LITERAL = re.compile(r"""'(.[^']*)'(?:'?s\b)?|"([^"]+)"(?:'?s\b)?|\b([0-9b-z]|a(?=,))\b(?:'?s\b)?""")
_NARROWER = re.compile(r"(?: only)?(?: from the (?:set|string))?:? ?[(\[{]?")
_FILLER = re.compile(
    r"[ ,:(){}\[\]]|\(excluding the quotes\)|(?:and/or|and|or|only|in|the|an?|either|one|of|following|from|set|string"
    r"|special|letter|characters?|symbols?|signs?|operators?|represented as a string)(?![\w'])",
    re.IGNORECASE,
)


def alphabet(text: str) -> frozenset[int]:
    """The bytes that `text` names. Every word of it must be understood."""
    text = text.replace("(excluding the quotes)", "")
    found: set[str] = set()
    position = 0
    while position < len(text):
        listed = _listed(text, position)
        named = next(((m, letters) for p, letters in _CLASSES if (m := p.match(text, position))), None)
        if named:
            # In "digits 1 to 5" and "the letters 'a' and 'b'", what follows the class says which of it is meant.
            position = named[0].end()
            gap = _NARROWER.match(text, position)
            following = _listed(text, gap.end()) if gap else None
            is_narrowed = following and (following[1] <= set(named[1]) or named[0][0].startswith("letter"))
            found.update("" if is_narrowed else named[1])
        elif listed:
            position = listed[0]
            found |= listed[1]
        elif filler := _FILLER.match(text, position):
            position = filler.end()
        else:
            raise SpecError(f"cannot read {text[position:]!r} as characters")
    if not found or not "".join(found).isascii():
        raise SpecError("no ASCII characters are named")
    return frozenset(map(ord, found))


def _listed(text: str, position: int) -> tuple[int, set[str]] | None:
    """Characters that are written out, and where they end."""
    if span := _RANGE.match(text, position):
        first, last = (ord(end) for end in span.groups() if end)
        return span.end(), set(map(chr, range(first, last + 1)))
    if literal := _LITERAL.match(text, position):
        letters = literal[1] or literal[2] or literal[3]
        if len(letters) > 1 and any(letter.isalnum() for letter in letters):
            raise SpecError(f"{letters!r} is a word")
        return literal.end(), set(letters)
    return None


def membership(item: Expr, allowed: frozenset[int]) -> Expr:
    """That `item` is one of `allowed`: ranges for the runs of four or more, and a list of the rest."""
    runs = [[x for _, x in run] for _, run in groupby(enumerate(sorted(allowed)), key=lambda pair: pair[1] - pair[0])]
    options: list[Expr] = [
        Op("and", (Op("<=", (Lit(run[0]), item)), Op("<=", (item, Lit(run[-1]))))) for run in runs if len(run) > 3
    ]
    rest = [Lit(x) for run in runs if len(run) <= 3 for x in run]
    if len(rest) > 2:
        options.append(Op("in", (item, Op("list", tuple(rest)))))
    else:
        options += [Op("==", (item, x)) for x in rest]
    return conjunction(options, "or")
