"""Matches a search's words against text, ignoring case, accents and British or American spelling.

It is done here and not in SQL, so that every database gives the same results.
"""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from scripts_engine import search_key

ACCENTS = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f"  # as characters of their own
EMOJI = "\u2600-\u27bf\U0001f300-\U0001faff"
WORD = re.compile(rf"[\w{ACCENTS}]+(?:['’][sS]\b)?|[{EMOJI}]")
POSSESSIVE = re.compile("['’]s$")
PLURAL = re.compile(r"(?<=ch|sh|ss)es$|(?<=\w\w[^s])s$")
UNSPACED_SCRIPT = re.compile("[\u0e00-\u0eff\u3040-\u9fff]")  # Thai, Lao, Japanese and Chinese
# Unicode does not take these apart into a letter and an accent.
PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})

# Both the query and the text are respelled, so a rule that also fits another word does no harm.
AMERICAN_SPELLINGS = {
    r"^manoeuvre?": "maneuver",
    r"^jewellery": "jewelry",
    r"(?<=\w\w)our": "or",
    r"^(def|off|lic|pret)ence": r"\1ense",
    r"^practis": "practic",
    r"(?<=\w{3}[iy])s(?=e|ing|ation|able)": "z",
    r"(?<=\w\w[tb])re(?=s?$)": "er",
    r"(?<=\w\w[tb])red$": "ered",
    r"(?<=\w{3})ll(?=ed|ing|er|or|ous|ment)|ll(?=ful)": "l",
    r"^(fulfil|enrol|enthral|instil|distil)l": r"\1",
    r"(?<=\w{3}og)ue": "",
    r"(?<=dg)e(?=ment)": "",
    r"^(|d|medi|arch|f)ae(?=\w)": r"\1e",
    r"^(m|sm)oul(?=[dt])": r"\1ol",
    r"^ageing": "aging",
    r"^artefact": "artifact",
    r"axe$": "ax",
    r"^draught": "draft",
    r"^grey": "gray",
    r"^plough": "plow",
    r"^programme(?=s?$)": "program",
    r"^sceptic": "skeptic",
    r"^sulph": "sulf",
}
RESPELLINGS = [(re.compile(british), american) for british, american in AMERICAN_SPELLINGS.items()]


class Match(IntEnum):
    """How closely a text matches. The closest sorts first."""

    WHOLE_WORD = 0
    START_OF_WORD = 1
    INSIDE_WORD = 2
    NONE = 3


@dataclass(frozen=True)
class Forms:
    """The forms of one word that are compared."""

    folded: str
    american: str
    singular: str


class Query:
    """The words that someone searched for. A text matches if it has them all, in any order."""

    def __init__(self, text: str) -> None:
        self.terms = [_forms(word) for word in dict.fromkeys(WORD.findall(text))]
        self._matches_by_word: dict[str, list[Match]] = {}

    def match(self, text: str) -> Match:
        """Returns the match of the term that the text matches least closely."""
        return max(self._matches(text), default=Match.NONE)

    def distance(self, text: str) -> int:
        """Returns a number for ranking texts that have only some of the terms. 0 is the closest."""
        return sum(self._matches(text))

    def highlight(self, text: str) -> SafeString:
        """Returns a text as escaped HTML, with each word that matches in a `mark` element."""
        html = SafeString()
        end = 0
        for word in WORD.finditer(text):
            if min(self._word_matches(word[0]), default=Match.NONE) != Match.NONE:
                html += format_html("{}<mark>{}</mark>", text[end : word.start()], word[0])
                end = word.end()
        return html + escape(text[end:])

    def _matches(self, text: str) -> list[Match]:
        """Returns each term's closest match among the words of a text."""
        by_word = [self._word_matches(word) for word in set(WORD.findall(text))]
        if not by_word:
            return [Match.NONE] * len(self.terms)
        return [min(of_one_term) for of_one_term in zip(*by_word, strict=True)]

    def _word_matches(self, word: str) -> list[Match]:
        if word not in self._matches_by_word:
            forms = _forms(word)
            self._matches_by_word[word] = [self._compare(term, forms) for term in self.terms]
        return self._matches_by_word[word]

    def _compare(self, term: Forms, word: Forms) -> Match:
        if term.singular == word.singular:
            return Match.WHOLE_WORD
        if word.folded.startswith(term.folded) or word.american.startswith(term.american):
            return Match.START_OF_WORD
        if term.folded not in word.folded:
            return Match.NONE
        if UNSPACED_SCRIPT.search(word.folded):
            return Match.START_OF_WORD
        # "folk" may mean Gloomfolk, but "witch passive" does not mean "switches" and "passive".
        return Match.INSIDE_WORD if len(self.terms) == 1 else Match.NONE


def loosest_to_show(matches: list[Match]) -> Match:
    """Returns the loosest match worth listing. The inside of a word is only a last resort."""
    has_closer = any(match < Match.INSIDE_WORD for match in matches)
    return Match.START_OF_WORD if has_closer else Match.INSIDE_WORD


@lru_cache(maxsize=8192)
def _forms(word: str) -> Forms:
    folded = POSSESSIVE.sub("", search_key(word).translate(PLAIN_LETTERS)) or word
    american = folded
    for british, replacement in RESPELLINGS:
        american = british.sub(replacement, american)
    return Forms(folded, american, PLURAL.sub("", american))
