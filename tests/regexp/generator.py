"""Seeded random patterns and subjects, over alphabets small enough that they often match."""

import random

from glassjs.text import to_units

LETTERS = ["a", "a", "a", "b", "b", "c", "A", " ", "\n", "1"]
EXOTIC = ["é", "É", "ſ", "K", "k", "s", "\u2028", "\xa0", "😀", "😁", "𐐀", "𐐨", "\ud83d", "\ude00"]
SETS = [".", r"\w", r"\W", r"\s", r"\S", r"\d", "[ab]", "[^a]", "[^]", "[a-c]", r"[^\W1]", r"[^\n]", "[]", "[^é😀]"]
UNICODE_SETS = [r"\p{L}", r"\P{Ll}", r"[\u{1f600}-\u{1f64f}]", r"[\ud800-\udbff]", r"[\udc00-\udfff]", r"\p{Lu}"]
SET_OPERATIONS = [r"[\w--b]", r"[\p{L}&&[^a]]", r"[\q{ab|abc|b}c]", r"[\q{a😀|aa|}]", r"[[\q{ab|ba}a]--\q{ba}]"]
QUANTIFIERS = ["*", "*", "+", "+", "?", "?", "{2}", "{0,2}", "{1,3}", "{2,}", "{0}"]
SOUP = [
    *"()[]{}|\\^$*+?.-,<>=!:&abck019upPdq",
    "(?",
    "(?<",
    "(?<a>",
    r"\k<a>",
    r"\u{61}",
    "{1}",
    "{2,1}",
    r"\p{L}",
    "--",
]


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def case(self):
        """A pattern, its flags, and subjects that each come with a start position."""
        pick = self.random.choice
        self.flags = pick(["", "", "i"]) + pick(["", "", "m"]) + pick(["", "", "s"]) + pick(["", "", "u", "u", "v"])
        if "v" in self.flags:
            self.flags = self.flags.replace("i", "")  # Node 20 predates the final rules for folding sets
        self.letters = LETTERS + pick([[], EXOTIC])
        self.groups = 0
        source = to_units(self.disjunction(pick([1, 2, 3])))
        return source, self.flags + pick(["g", "g", "y"]), [self.subject() for _ in range(6)]

    def soup(self):
        """Mostly malformed."""
        return "".join(self.random.choices(SOUP, k=self.random.randint(1, 7))), self.random.choice(["", "u", "v"])

    def subject(self):
        text = to_units("".join(self.random.choices(self.letters, k=self.random.randint(0, 10))))
        return text, self.random.choice([0, 0, self.random.randint(0, len(text))])

    def disjunction(self, depth):
        return "|".join(self.alternative(depth) for _ in range(self.random.choice([1, 1, 1, 2, 2, 3])))

    def alternative(self, depth):
        return "".join(self.term(depth) for _ in range(self.random.choice([0, 1, 1, 1, 2, 2, 2, 3, 3, 4])))

    def term(self, depth):
        pick, roll = self.random.choice, self.random.random()
        if roll < 0.08:
            return pick(["^", "$", r"\b", r"\B"])
        if roll < 0.16 and depth:
            return f"(?{pick(['=', '!', '<=', '<!'])}{self.disjunction(depth - 1)})"
        quantifier = pick(QUANTIFIERS) + pick(["", "", "?"]) if self.random.random() < 0.4 else ""
        return self.atom(depth) + quantifier

    def atom(self, depth):
        pick, roll = self.random.choice, self.random.random()
        if roll < 0.2 and depth:
            self.groups += 1
            return f"({self.disjunction(depth - 1)})"
        if roll < 0.33 and depth:
            return f"(?:{self.disjunction(depth - 1)})"
        if roll < 0.4 and self.groups:
            return f"(?:\\{self.random.randint(1, self.groups)})"
        return pick(self.sets() if roll < 0.65 else self.letters)

    def sets(self):
        if "v" in self.flags:  # Node 20 gets negated classes wrong with this flag
            return [each for each in SETS + UNICODE_SETS if not each.startswith("[^")] + SET_OPERATIONS
        return SETS + UNICODE_SETS if "u" in self.flags else SETS


class LoopGenerator:
    """Loops over choices of groups that are never empty, whose captures `re` keeps from one iteration to the next."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def case(self):
        pick = self.random.choice
        source = pick(["", "", "(a)?"]) + self.loop(2) + pick(["", "$", "c", "ab", "(?=b)", r"\1", self.loop(1)])
        subjects = ["".join(self.random.choices("abc", k=self.random.randint(2, 8))) for _ in range(6)]
        return source, "g", [(subject, 0) for subject in subjects]

    def loop(self, depth):
        pick = self.random.choice
        options = "|".join(self.option(depth) for _ in range(self.random.randint(1, 3)))
        return f"{pick(['(', '(?:'])}{options}){pick(['*', '+', '{2}', '{1,3}', '?'])}{pick(['', '', '?'])}"

    def option(self, depth):
        pick = self.random.choice
        text = pick(["a", "b", "c", ".", "a+", "[ab]+?", "ab", "b(c)?", "(a)?.", "(?!b)."])
        text += self.loop(depth - 1) if depth and self.random.random() < 0.4 else ""
        return pick([text, f"({text})"])


class WordGenerator:
    """Literal words between assertions, and patterns that only look like them."""

    RESTS = "", "", "$", r"\b", "?", "{2}", "[ak]*", "|b", r"(a|.)\1?", "(?<=a).", "a+?$", "(?:^|k)", "{", r"\B"
    RESTS += "( |$)", r"\1", "(?<n>.)"
    LEADS = "(^| )", r"(?:^|k)\s*", "[-ak]", "(a*)(.*?)", r"^\W?", "(?!k)", r"(a\b)", "(a|$)", r"(.)(\1)", r"[\]a]+"
    LEADS += "(a|(k))*", "[^]?", "([)]|a)", "(?<=a)", "(?<m>a)", *["", "^", r"\b"] * 4

    def __init__(self, seed):
        self.random = random.Random(seed)

    def case(self):
        pick, some = self.random.choice, self.random.choices
        word = "".join(some(["a", "a", "A", "k", " ", "é", r"\.", r"\\", "-", r"\$", "b"], k=self.random.randint(1, 2)))
        source = pick(self.LEADS) + word + pick(self.RESTS)
        subjects = ["".join(some("aaaAk .\\-$b" + pick(["", "é\n\u212a"]), k=pick([1, 2, 6]))) for _ in range(6)]
        flags = pick(["", "", "i", "m"]) + pick("ggy")
        return source, flags, [(subject, pick([0, 0, 1])) for subject in subjects]
