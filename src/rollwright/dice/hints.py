"""Advice on text that is not notation: a pattern for what stands there, and what to say.

The first pattern that matches wins. In a message, {0} is the text matched and {1} its first group.
In a `Remedy`, that group is \\1.
A remedy must give the roll that the text gives at home. Where rollers differ it says what each
choice does, and where there is no such roll here it says that.
"""

import re
from collections.abc import Callable
from fractions import Fraction
from re import Match
from typing import Any, TypeAlias

from rollwright.dice.dialects import COMMAND, CRITICALS, DIALECTS, EDGE, readings
from rollwright.remedies import Remedy

Hints: TypeAlias = tuple[tuple[Any, ...], ...]
"""Each is a pattern, a message or a function that gives one, and perhaps a `Remedy`."""

_CANNOT = "cannot be rolled here"
_DIFFERS = f"{{0}} {DIALECTS}."
_END = r"(?![a-z0-9])"
_NUMBER_IF_ANY = r"([0-9]+|(?![a-z<>=]))"
_CONDITION = r"(?:[<>]?=?[0-9]+)?"
_DICE = r"[0-9]*d[0-9%f]"
_SIZE = "A die needs its size as a number, as in d6, or else as d%, dF or d(@size)."
_TO_TEST = "Roll without it and compare the total"
_REPEAT = Remedy("To repeat a roll, use {roll_many(times)}.")
_IN_SECRET = Remedy("For a secret roll, use {secret=True}.", gm=True)


def _bare(template: str) -> Callable[[Match[str]], str]:
    """Advice on a bare `<` or `>`, with Roll20's reading as {roll20} and the usual as {usual}."""

    def message(found: Match[str]) -> str:
        including, excluding = readings(found[1], int(found[2]))
        return template.replace("{roll20}", including).replace("{usual}", excluding)

    return message


def _decimal(found: Match[str]) -> str:
    whole = found.string[: found.start()]
    digits = whole[len(whole.rstrip("0123456789")) :]
    return (
        f"Only whole numbers work. Write ({Fraction(digits + found[0])}) for this number, and put "
        "floor( ) around the whole sum so that it is rounded only once."
    )


def _times(found: Match[str]) -> str:
    size = re.search(r"[dD]([0-9]+)$", found.string[: found.start()])
    is_a_face = not size or int(found[1]) <= int(size[1])
    explode = "!{1} to explode, as Foundry does, or " if is_a_face else ""
    return f"{_DIFFERS} Use {explode}*{{1}} to multiply."


_TARGETS: Hints = (
    (
        r"(?:(?:vs\.?|versus|against)\s*(?:[ad]c)?|[ad]c|>=)\s*([0-9]+)(?![0-9]*d[0-9])",
        f"{{0}} is a DC, not part of the roll. {_TO_TEST}.",
        Remedy(r"A check and the odds take it as {dc=\1}."),
    ),
    (
        r"\b(?:vs|versus|against|[ad]c)\b",
        f"{{0}} is not part of the roll. {_TO_TEST}, or give a check or odds a DC. "
        "Two rolls make a contest.",
    ),
    (
        r"[<>=]|!=",
        "A comparison is not part of a roll. Roll without it and compare the total. A check or "
        "odds can take a DC, which is the lowest total that succeeds.",
    ),
)

AFTER_DICE: Hints = (
    (r"(?<=!)p", f"Penetrating dice, which take 1 off each added die, {_CANNOT}."),
    (r"(?:(?<=!)|x)o(?![a-z])", f"Dice that explode only once {_CANNOT}."),
    (
        r"(?<=\s!)\s*[a-z]",
        "Here ! explodes the dice. If it starts a comment, as in Dice Maiden, write # in its "
        "place. To explode and add a note, write ! and then #.",
    ),
    (
        rf"\s*k{_NUMBER_IF_ANY}",
        f"{_DIFFERS} Use kh{{1}} to keep the highest, or kl{{1}} the lowest. Avrae's meaning, "
        f"keeping dice by their face, {_CANNOT}.",
    ),
    (r"\s*(?:k[<>]|p[<>]?)[0-9]+", f"{{0}} keeps or drops dice by their face, which {_CANNOT}."),
    (
        rf"(?:d|\s+d(?=[0-9])){_NUMBER_IF_ANY}",
        f"{_DIFFERS} Use dl{{1}} to drop the lowest, or dh{{1}} the highest. To add a die, use +.",
    ),
    (rf"[bh]{_NUMBER_IF_ANY}", "For the highest dice, write kh{1} in place of {0}."),
    (
        r"\s*r([<>])([0-9]+)",
        _bare(
            f"{_DIFFERS} Use rr{{roll20}} for Roll20's meaning, or ro{{usual}} for Foundry's. "
            "ro rerolls once, and rr keeps rerolling."
        ),
    ),
    (
        r"\s+r([0-9]+)",
        f"{_DIFFERS} Use ro<={{1}} for Dice Maiden's meaning. For that face alone, use ro{{1}} "
        "to reroll once, or rr{1} to keep rerolling.",
    ),
    (
        r"r([<>]?=?[0-9]+)",
        f"{_DIFFERS} Use ro{{1}} to reroll once, or rr{{1}} to keep rerolling.",
    ),
    (rf"r{_END}", f"{_DIFFERS} Use ro1 to reroll once, or rr1 to keep rerolling."),
    (r"\s*ir([0-9]+)", "To keep rerolling those faces, write rr<={1} in place of {0}."),
    (r"\s*ie([0-9]+)", "To keep exploding on those faces, write !>={1} in place of {0}."),
    (rf"\s*ie{_END}", "To keep exploding, write ! in place of {0}."),
    (r"\s*t([0-9]+)", "To count the dice that reach {1}, write cs>={1} in place of {0}."),
    (r"\s*ra[0-9<>hl]", f"Avrae's ra, which adds one more die and stops, {_CANNOT}."),
    (r"\s*r[or][hl][0-9]", f"A reroll of the highest or lowest dice {_CANNOT}."),
    (r"x([<>])([0-9]+)", _bare("To explode on those faces, write !{usual} in place of {0}.")),
    (r"x([<>]?=[0-9]+)", "To explode on those faces, write !{1} in place of {0}."),
    (r"x([0-9]+)", _times, _REPEAT),
    (
        rf"x{_NUMBER_IF_ANY}",
        f"{_DIFFERS} Use !{{1}} to explode, as Foundry does, or *{{1}} to multiply.",
        _REPEAT,
    ),
    (
        rf"\s*cf{_CONDITION}",
        f"{_DIFFERS} {CRITICALS} To count the dice that match, as Foundry does, write cs for cf.",
    ),
    (r"\s*[ds]?f[<>=]*[0-9]+", f"{{0}} takes failures off the total, which {_CANNOT}."),
    (rf"s[ad]?{_END}(?![<>=])", "{0} only sorts the dice. Leave it out: the total is the same."),
    (r"(?<=df)\.[0-9]", f"dF is the usual Fudge die, which is dF.2. Other kinds {_CANNOT}."),
    *((rf"(?:(?<=\bd20)|(?<=\b1d20))\s*(?:{pattern})", *rest) for pattern, *rest in _TARGETS),
    (
        r"\s*([<>])\s*([0-9]+)",
        _bare(
            f"{_DIFFERS} To count dice, use cs{{roll20}} for Roll20's meaning, or cs{{usual}} "
            "for the usual one. To test the total, give a DC."
        ),
    ),
    (
        r"\s*([<>]?=)\s*([0-9]+)",
        f"{_DIFFERS} Use cs{{1}}{{2}} to count the dice that match, or a DC to test the total.",
    ),
    (r"(?<=[a-z!])[(@]", "A modifier takes a plain number, as in kh3. Work this one out first."),
    (
        rf"(?!{EDGE}|vs|dc)[a-z]+[<>=0-9]*",
        f"{{0}} is not a modifier that Rollwright has. If it changes the roll, that {_CANNOT}.",
    ),
)

_ANYWHERE: Hints = (
    (r"\.[0-9]+", _decimal),
    (r"&\{", "{0} starts a Roll20 template or option. Give only the dice, one roll at a time."),
    (r"[@?%]\{", "{0} starts a Roll20 attribute or query. Write its value in its place."),
    (r"`", "Leave out the backticks around the dice."),
)

AFTER_TERM: Hints = (
    *_ANYWHERE,
    (r"[)}\]]", "This bracket closes nothing here. Check that each bracket has its pair."),
    (r"\[\s*\]", "This label is empty. Put a word in it, as in [fire]."),
    (r"\[[^\]]*$", "This label is never closed. End it with ]."),
    (r"(?<=\]\])\{", "This names a Foundry roll. Write the name after a #."),
    (r"(?=.*\[\[)", "This holds more than one roll. Give them one at a time."),
    (r"\[", "A term takes one label, with no brackets inside it, as in 2d6[fire]."),
    (r",[0-9]{3}(?![0-9d])", "Only whole numbers work, with no separators."),
    (
        r",(?=[^()]*(?:\([^()]*\)[^()]*)*\))",
        "Plain brackets hold one sum. For the highest or the lowest of several, write max(a, b) "
        f"or min(a, b), and to add them use +. Other choices among them {_CANNOT}.",
    ),
    (
        rf"(?:[,;|&]|and\b|then\b)\s*{_DICE}",
        "This holds more than one roll. Give them one at a time, or use + for one total.",
    ),
    (r",[0-9]", "Only whole numbers work. For several rolls, give them one at a time."),
    (r"\.[a-z]", "This names a value on a sheet elsewhere. Write its number in its place."),
    (
        r"(?<=\})(?:[<>=]|c[sf]|f[0-9<>=])",
        "This counts within a group. Dice of one size can be counted without braces, as in "
        f"5d6cs>=5, where Roll20's > is >=. A count of totals {_CANNOT}: to test one, give a DC.",
    ),
    (
        r"(?<=[)\]}])d[0-9%f(]",
        "A count must be a number or (@name), as in 2d6. Work this one out first, and "
        "type the number.",
    ),
    (r"d\s*\(", f"{_SIZE} Work this one out first."),
    (r"d\s*[0-9%f]", "A count must touch its die, as in 2d6. To add a die, use +."),
    *_TARGETS,
    (r"d(?![a-z])", _SIZE),
    (r"%|\^|mod\b", f"Remainders, percentages and powers {_CANNOT}."),
    (r"(?:x|times)(?![a-z])", f"{_DIFFERS} Use * to multiply.", _REPEAT),
    (r"plus\b", "Write + in place of {0}."),
    (r"minus\b", "Write - in place of {0}."),
    (r"to hit\b", "Leave out the words. If the roll has no d20 yet, put d20 before the bonus."),
    (
        rf"(?:[kdp][hl]?|r[or]?|e|mi|ma|min|max|c[sf])(?:[<>=]*[0-9]+|{_END})|!(?!\s*[a-z])",
        "{0} is a modifier, which works only straight after dice, as in 4d6kh3 + 2. "
        f"On a total or a group it {_CANNOT}.",
    ),
    (rf"(?:without|no)\s+{EDGE}", "That is a plain roll. Leave out the words."),
    (
        rf"(?=[^#]*?(?<![a-z]){EDGE})",
        "adv or dis works only once, straight after the last term. Put any note after it, "
        "behind a #.",
    ),
    (
        r"(?=[^#]*?\b(keep|drop|best|worst|highest|lowest|re-?roll|explod|twice|double|hal[fv]))",
        "Words do not change a roll. Write what they ask for: kh3 keeps the highest three, dl1 "
        "drops the lowest, ro1 rerolls 1s once, ! explodes, *2 doubles and /2 halves. If they "
        "are only a note, put them after a #.",
    ),
    (
        r"(?<=[0-9]\s)\([0-9]*d[0-9]",
        "If the number is a stat block's average, give only the dice in the brackets. Otherwise "
        "put an operator between the terms: +, -, * or /.",
    ),
    (_DICE, "Two terms need an operator between them: +, -, * or /.", _REPEAT),
    (r"[0-9(@]", "Two terms need an operator between them: +, -, * or /."),
    (r"(?<=[0-9])[^\W\d_]+", "{0} is not a kind of die that Rollwright has. Dice look like 2d6."),
    (r"[!\\]", "If {0} starts a comment, write # in its place."),
    (
        r"[^\W\d_]+(?=[^#]*[0-9])",
        "{0} is not dice notation. If it only names a term, write it as a [label]. "
        "Nothing after a # is rolled.",
    ),
    (r"\S(?=[^#]*[0-9])", "{0} is not dice notation. The operators are +, -, * and /."),
)

INSTEAD_OF_TERM: Hints = (
    *_ANYWHERE,
    (
        r"/(?:gm?r|gmroll|b(?:lind)?r(?:oll)?|s(?:elf)?r(?:oll)?|ssr|\w*secret\w*)(?![a-z])",
        "{0} makes a secret roll, and text alone cannot do that here. Write /r in its place.",
        _IN_SECRET,
    ),
    (
        r"/w(?:hisper)?\b|(?<=/roll )p\s",
        "{0} keeps a roll private, and text alone cannot do that here. Leave out the whisper.",
        _IN_SECRET,
    ),
    (
        r"!(?:rr|multiroll)\s+([0-9]+)",
        "{0} repeats a roll. Write !r in its place.",
        Remedy(r"Repeat it with {roll_many(times=\1)}."),
    ),
    (COMMAND, "{0} is not a command that rolls here. /r and !r work, at the start of a roll."),
    (r"(?<=\*)\*", f"Powers {_CANNOT}."),
    (r"(?<=-)([lh])\b", "To drop a die, write dl1 (lowest) or dh1 (highest) in place of -{1}."),
    (r"d\s*[{\[]", f"Dice with their own list of faces {_CANNOT}."),
    (r"d(?![a-z])", _SIZE),
    (r"m(?:in|ax)\b", "min and max take their terms in brackets, as in max(d20, 2d10)."),
    (r"(?:floor|ceil)\b", "floor and ceil take a sum in brackets, as in floor(2d6/2)."),
    (r"round\s*\(", "To round halves up, write floor(x + 1/2) in place of round(x)."),
    (r"repeat\s*\(", "Give the roll once, with no repeat( ).", _REPEAT),
    (r"([a-z]+)\(", f"The functions are min, max, floor and ceil. {{1}} {_CANNOT}."),
    (EDGE, "{0} goes after the roll, as in 1d20+5 adv."),
    (
        r"output\b|\[(?:highest|lowest|explode)\b",
        "AnyDice programs do not run here. Give only the dice: [highest 3 of 4d6] is 4d6kh3, and "
        "[lowest 1 of 2d20] is 2d20kl1. Explosions there stop sooner, so their odds differ.",
    ),
    (r"(?:(?<=//)|(?<=//\s))[a-z]", "Here // divides. To start a comment, write # in its place."),
    (r"[^\[]+\[\[", "There is text before the roll. Give only the part in [[ ]]."),
    (r"@", "A variable needs its name, as in @level."),
)
