"""Language tags: their syntax, canonical form and likely subtags (Unicode's UTS #35, "Unicode Locale Identifier")."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from glassjs.builtins.intl.data import available_locales, likely_subtags, supplemental

LANGUAGE = "[a-z]{2,3}|[a-z]{5,8}"
SCRIPT = "[a-z]{4}"
REGION = "[a-z]{2}|[0-9]{3}"
VARIANT = "[a-z0-9]{5,8}|[0-9][a-z0-9]{3}"
KEYWORD_VALUE = "[a-z0-9]{3,8}(?:-[a-z0-9]{3,8})*"
MAX_TAG_LENGTH = 1000

_END = "(?![a-z0-9])"
_BASE = f"({LANGUAGE}){_END}(?:-({SCRIPT}){_END})?(?:-({REGION}){_END})?((?:-(?:{VARIANT}){_END})*)"
_VALUE = f"(?:-[a-z0-9]{{3,8}}{_END})"


class Tag(NamedTuple):
    language: str
    script: str = ""
    region: str = ""
    variants: tuple[str, ...] = ()
    attributes: tuple[str, ...] = ()  # of the `u` extension
    keywords: tuple[tuple[str, str], ...] = ()  # of the `u` extension; the value "true" is written as ""
    extensions: tuple[str, ...] = ()  # the others, each with its singleton
    private: str = ""  # with its `x`

    @property
    def base_name(self) -> str:
        return "-".join(filter(None, (self.language, self.script, self.region, *self.variants)))

    def keyword(self, key: str) -> str | None:
        return dict(self.keywords).get(key)

    def __str__(self) -> str:
        unicode = [*self.attributes, *(subtag for pair in self.keywords for subtag in pair if subtag)]
        extensions = [*self.extensions, "-".join(("u", *unicode))] if unicode else self.extensions
        return "-".join(filter(None, (self.base_name, *sorted(extensions), self.private)))


def matches(syntax: str, text: str) -> bool:
    return text.isascii() and len(text) <= MAX_TAG_LENGTH and re.fullmatch(syntax, text.lower()) is not None


def parse_tag(text: str) -> Tag | None:
    """None unless the tag is structurally valid."""
    if not text.isascii() or len(text) > MAX_TAG_LENGTH:
        return None
    public, x, private = text.lower().partition("-x-")
    base, *extensions = re.split("-(?=[a-z0-9]-)", public)
    tag = _parse_base(base)
    if tag is None or (x and not matches("[a-z0-9]{1,8}(?:-[a-z0-9]{1,8})*", private)):
        return None
    if len({each[0] for each in extensions}) < len(extensions) or not all(map(_is_extension, extensions)):
        return None
    for unicode in (each for each in extensions if each[0] == "u"):
        attributes, *keywords = re.split(f"-(?=[a-z0-9]{{2}}{_END})", unicode)
        first_values = {each[:2]: each[3:] for each in reversed(keywords)}
        tag = tag._replace(attributes=tuple(attributes.split("-")[1:]), keywords=tuple(first_values.items()))
    return tag._replace(extensions=tuple(each for each in extensions if each[0] != "u"), private=x and f"x-{private}")


def _parse_base(text: str) -> Tag | None:
    match = re.fullmatch(_BASE, text)
    if match is None:
        return None
    variants = tuple(match[4].split("-")[1:])
    if len(set(variants)) < len(variants):
        return None
    return Tag(match[1], (match[2] or "").title(), (match[3] or "").upper(), variants)


def _is_extension(text: str) -> bool:
    if len(text) == 1:
        return False
    if text[0] == "u":
        return matches(f"u{_VALUE}*(?:-[a-z0-9][a-z]{_VALUE}*)*", text)
    if text[0] == "t":
        source, fields = _split_transform(text)
        has_source = text != "-".join(("t", *fields))
        return (not has_source or _parse_base(source) is not None) and all(matches(f"..{_VALUE}+", f) for f in fields)
    return matches("[a-z0-9](?:-[a-z0-9]{2,8})+", text)


def _split_transform(extension: str) -> tuple[str, list[str]]:
    source, *fields = re.split(f"-(?=[a-z][0-9]{_END})", extension)
    return source[2:], fields


def canonical_tag(text: str) -> Tag | None:
    return _canonical_tag(text) if len(text) <= MAX_TAG_LENGTH else None


@lru_cache(maxsize=256)
def _canonical_tag(text: str) -> Tag | None:
    tag = parse_tag(text)
    return tag if tag is None or text in available_locales() else canonicalize(tag)


def canonicalize(tag: Tag) -> Tag:
    return _replace_aliases(tag)._replace(
        attributes=tuple(sorted(set(tag.attributes))),
        keywords=tuple(sorted((key, canonical_value(key, value)) for key, value in tag.keywords)),
        extensions=tuple(_canonical_transform(each) if each[0] == "t" else each for each in tag.extensions),
    )


def canonical_value(key: str, value: str) -> str:
    """Of a keyword of the `u` extension."""
    value = value.lower()
    aliases = supplemental("aliases")
    if key in ("rg", "sd") and value in aliases["subdivision"]:
        value = aliases["subdivision"][value].split()[0].lower()
        return f"{value}zzzz" if len(value) == 2 else value
    value = aliases["keyword"].get(f"{key}-{value}", value)
    return "" if value == "true" else value


def _canonical_transform(extension: str) -> str:
    source, fields = _split_transform(extension)
    tag = _parse_base(source)
    language = [] if tag is None else [_replace_aliases(tag).base_name.lower()]
    fields = [f"{each[:2]}-{canonical_value(each[:2], each[3:]) or 'true'}" for each in fields]
    return "-".join(("t", *language, *sorted(fields, key=lambda each: each[:2])))


def _replace_aliases(tag: Tag) -> Tag:
    aliases = supplemental("aliases")
    while rule := next(_matching_rules(tag), None):
        tag = _apply_rule(tag, *rule)
    tag = tag._replace(
        script=aliases["script"].get(tag.script, tag.script),
        variants=tuple(sorted({aliases["variant"].get(each, each) for each in tag.variants})),
    )
    if successors := aliases["territory"].get(tag.region, "").split():
        likely = maximize(Tag(tag.language, tag.script)).region
        return _replace_aliases(tag._replace(region=likely if likely in successors else successors[0]))
    return tag


@cache
def _language_rules() -> dict[str, list[tuple[Tag, Tag]]]:
    """By the language that they match, the most specific first."""
    rules: dict[str, list[tuple[Tag, Tag]]] = {}
    for old, new in sorted(supplemental("aliases")["language"].items(), key=lambda rule: -rule[0].count("-")):
        if (pattern := _parse_base(old.lower())) and (replacement := _parse_base(new.lower())):
            rules.setdefault(pattern.language, []).append((pattern, replacement))
    return rules


def _matching_rules(tag: Tag) -> Iterator[tuple[Tag, Tag]]:
    for language in tag.language, "und":
        for old, new in _language_rules().get(language, ()):
            if old.script in ("", tag.script) and old.region in ("", tag.region) and {*old.variants} <= {*tag.variants}:
                yield old, new


def _apply_rule(tag: Tag, old: Tag, new: Tag) -> Tag:
    return tag._replace(
        language=tag.language if old.language == new.language == "und" else new.language,
        script=new.script if old.script else tag.script or new.script,
        region=new.region if old.region else tag.region or new.region,
        variants=(*(each for each in tag.variants if each not in old.variants), *new.variants),
    )


def maximize(tag: Tag) -> Tag:
    """Add Likely Subtags. A tag that CLDR knows nothing of stays as it is."""
    language, script, region = tag.language, tag.script.replace("Zzzz", ""), tag.region.replace("ZZ", "")
    for subtags in (script, region), (script,), (region,), ():
        if all(subtags) and (found := likely_subtags().get("_".join((language, *subtags)))):
            likely = found.split("_")
            language = likely[0] if language == "und" else language
            return tag._replace(language=language, script=script or likely[1], region=region or likely[2])
    return tag


def minimize(tag: Tag) -> Tag:
    """Remove Likely Subtags."""
    full = maximize(tag)
    for trial in full._replace(script="", region=""), full._replace(script=""), full._replace(region=""):
        if maximize(trial) == full:
            return trial
    return full
