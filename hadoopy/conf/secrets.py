"""The one rule for what is secret: the value of a sensitive name, wherever the two stand, and a URL's password."""

import functools
import os
import re
from collections.abc import Callable, Iterable, Iterator

from hadoopy.conf import variables
from hadoopy.conf.configuration import Configuration
from hadoopy.conf.values import split_and_trim

Scrub = Callable[[str], str]

MASK = "<redacted>"
SENSITIVE_KEYS = "hadoop.security.sensitive-config-keys"

_SHORTEST_EMBEDDED = 4  # a shorter secret is blanked only where it stands alone, or no text would stay readable
_SHORTEST_LINE = 16  # of a secret with several lines, such as a private key

# Hadoop's default list, then the names that the same S3 secrets have as environment variables.
_HADOOPS_NAMES = (
    "secret$",
    "password$",
    "credential$",
    "ssl.keystore.pass$",
    "oauth.*(secret|password|token)",
    "fs.s3a.(.*.)?(secret.key|session.key|session.token|server-side-encryption.key)",
    "fs.s3a.encryption.(algorithm|context|key)",
    "fs.azure.(account.key|oauth2)",
    "fs.adl.oauth2",
    "fs.gs.(auth|encryption|proxy)",
    SENSITIVE_KEYS,
    "secret.?access.?key$",
    "aws.session.token$",
)
# What programs and scripts call their secrets besides.
_OTHER_NAMES = (
    r"(?i)(token|passwd|passphrase|credentials|authorization|(api|secret|private|access|account)[._-]?key|key.base)$"
    r"|([._-]|db|(?-i:[a-z](?=P)))(pass|pwd)$|(?-i:^PASS$)"
    r"|passw(or)?d(\d+|[._-](?!file|path|length|column|field|index|policy|pattern|hash|required)[a-z\d]+)$"
)
# `second.pass=true` and `kmeans.pass=2` are no secrets, whatever their names.
_PLAIN_VALUE = r"(?i)true|false|\d{0,3}"

_URL_PASSWORD = (
    r"(://[^\s/:@]*:)(?!\d+[/;?])([^\s]{1,512}?)(?=@[^\s@/]*(?:[/\s]|\Z))"  # scheme://user:password@host
    r"|(jdbc:oracle:\w+:[^\s/@:]+/)(\S{1,512})(?=@)"
    r"|([?&;:(,][\w.]{0,40}?(?:password|passwd|pwd)=)(\{[^}\n]{0,512}\}|[^\s&;]+)"
)
_NAME_IN_TEXT = r"(?<![\w.-])([\w.-]{1,200}+)=(?!=)(?:Bearer |Basic |Token )?"
# A setting may also hold JSON, `name = value`, an HTTP header, or a command with `--name value`.
_NAME_IN_SETTING = (
    r"""(?<![\w.-])([\w.-]{1,200}+)(?:\\?["']\s*:\s*| *= *|: +)(?:Bearer |Basic |Token )?"""
    r"|(?<!\S)--([\w-]{1,200}+) +(?!-)"
)
# In quotes, or else up to a blank or the next name, without the punctuation that closes it.
_VALUE = (
    r"""'([^'\n]*)'|\\"([^"\n]*)\\"|"((?:\\.|[^"\\\n])*)"|"""
    + r"""(\S{1,4096}?)(?=[,;&][\w.-]+=|[,;:)'"]{0,4}(?:\s|\Z))"""
)
_REFERENCE = r"\$\{(env\.)?([^${}:]+)"


@functools.lru_cache(maxsize=8)
def _name_patterns(extra: str | None) -> list[re.Pattern[str]]:
    texts = ["|".join(_HADOOPS_NAMES)]
    if extra:
        from hadoopy.java.regex import compile_java

        texts += [compile_java(pattern).pattern for pattern in split_and_trim(extra) if pattern]
    return [re.compile(text, re.ASCII | re.IGNORECASE) for text in texts]


@functools.lru_cache(maxsize=4096)
def _is_listed(name: str, extra: str | None) -> bool:
    return any(pattern.search(name) for pattern in _name_patterns(extra))


@functools.lru_cache(maxsize=4096)
def _hides(name: str, value: str, extra: str | None) -> bool:
    return _is_listed(name, extra) or bool(re.search(_OTHER_NAMES, name) and not re.fullmatch(_PLAIN_VALUE, value))


def is_secret(conf: Configuration, name: str) -> bool:
    """Whether a setting or environment variable of this name holds a secret. Case is ignored."""
    return _is_listed(name, conf.get(SENSITIVE_KEYS)) or re.search(_OTHER_NAMES, name) is not None


def withheld_from_programs(conf: Configuration, name: str) -> bool:
    """Whether a Streaming or Pipes program must not see the setting: it, or one that it refers to, is on Hadoop's list.

    The list is narrower than `is_secret`, since a script may have been written to read `api_token`.
    """
    extra = conf.get(SENSITIVE_KEYS)
    return any(_is_listed(source, extra) for source in (name, *_references(conf, conf.getRaw(name) or "")))


def _references(conf: Configuration, text: str) -> dict[str, str]:
    """The settings and environment variables that `text` is made of, through any depth of `${}`."""
    found: dict[str, str] = {}
    waiting = [text] if "${" in text else []
    while waiting:
        for is_variable, name in re.findall(_REFERENCE, waiting.pop()):
            if name not in found:
                found[name] = (os.environ.get(name) if is_variable else conf.getRaw(name)) or ""
                waiting.append(found[name])
    return found


def _url_passwords(text: str) -> Iterator[tuple[int, int]]:
    if "@" in text or "=" in text:
        for match in re.finditer(_URL_PASSWORD, text, re.IGNORECASE):
            yield match.span(match.lastindex or 0)


def _assigned_secrets(text: str, names: str, extra: str | None) -> Iterator[tuple[int, int]]:
    for name in re.finditer(names, text):
        if _hides(word := name[name.lastindex or 0], "any value", extra):
            value = re.compile(_VALUE).match(text, name.end())
            if value and _hides(word, value[value.lastindex or 0], extra):
                yield value.span(value.lastindex or 0)


def _blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    pieces, position = [], 0
    for start, end in sorted(spans):
        if position <= start < end:
            pieces.append(text[position:start])
        position = max(position, end if start < end else 0)
    return MASK.join([*pieces, text[position:]])


def mask_urls(text: str) -> str:
    """Blanks the passwords in URLs: `user:password@host`, and JDBC's `password=` parameters."""
    return _blanked(text, _url_passwords(text))


def mask_text(text: str, extra: str | None = None) -> str:
    """Blanks the passwords in URLs, and the value in `name=value` where the name is sensitive."""
    assigned = _assigned_secrets(text, _NAME_IN_TEXT, extra) if "=" in text else ()
    return _blanked(text, [*_url_passwords(text), *assigned])


def _named_values(conf: Configuration) -> Iterator[tuple[str, str]]:
    """Every setting, raw and expanded, what it refers to, and the variables that it gives to tasks."""
    for name, raw in conf:
        try:
            expanded = conf.get(name, raw) if "${" in raw else raw
        except ValueError:  # references in a circle: there is no expanded value to leak
            expanded = raw
        yield from _references(conf, raw).items()
        for value in {raw, expanded}:
            yield name, value
            if name == variables.SETTING:
                yield from variables.parse(value).items()
            elif name.endswith(".env"):
                yield from re.findall(r"(\w+)=(.*?)(?=,\s*\w+=|\Z)", value, re.DOTALL)


@functools.lru_cache(maxsize=1024)
def _secrets_in(name: str, value: str, extra: str | None) -> tuple[str, ...]:
    """Every job asks this of every setting, several times."""
    if _hides(name, value, extra):
        return (value,)
    spans = [*_url_passwords(value), *_assigned_secrets(value, _NAME_IN_SETTING, extra)]
    return tuple(value[start:end] for start, end in spans)


def _secrets(conf: Configuration, extra: str | None) -> Iterator[str]:
    for name, value in _named_values(conf):
        for secret in _secrets_in(name, value, extra):
            yield secret.strip()
            yield from (line for line in secret.splitlines() if len(line) >= _SHORTEST_LINE)
            parts = _references(conf, secret).values()
            yield from (part for part in parts if not re.fullmatch(_PLAIN_VALUE, part))


def _spellings(secret: str) -> set[str]:
    """As it stands in JSON, in a repr of text or of bytes, in a URL and in `-cmdenv`."""
    import json
    from urllib.parse import quote, quote_plus, unquote

    data = secret.encode(errors="replace")
    in_json = (json.dumps(secret, ensure_ascii=only_ascii)[1:-1] for only_ascii in (True, False))
    # A repr escapes an apostrophe only where the text around it has a double quote.
    in_repr = (repr(secret)[1:-1], repr(secret + '"')[1:-2], ascii(secret)[1:-1], repr(data)[2:-1])
    in_url = (quote(data, safe=""), quote_plus(data), unquote(secret))
    return {secret, *in_json, *in_repr, *in_url, variables.escape(secret)}


def scrubber(conf: Configuration) -> Scrub:
    """A function that does what `mask_text` does, and blanks the secrets that `conf` holds now wherever they stand."""
    extra = conf.get(SENSITIVE_KEYS)
    spellings = set(_secrets(conf, extra)) - {"", MASK}
    for _ in range(2):  # as in the repr of a request's JSON
        spellings = {spelling for secret in spellings for spelling in _spellings(secret)}
    alternatives = [
        re.escape(secret) if len(secret) >= _SHORTEST_EMBEDDED else rf"(?<!\w){re.escape(secret)}(?!\w)"
        for secret in sorted(spellings, key=len, reverse=True)
    ]
    if not alternatives:
        return functools.partial(mask_text, extra=extra)
    pattern = re.compile("|".join([re.escape(MASK), *alternatives]))
    return lambda text: mask_text(pattern.sub(MASK, text), extra)


def masked_settings(conf: Configuration) -> dict[str, str]:
    """Every setting, unexpanded and sorted by name, in a form that is safe to show."""
    scrub, extra = scrubber(conf), conf.get(SENSITIVE_KEYS)
    return {name: MASK if _hides(name, value, extra) else scrub(value) for name, value in sorted(conf)}
