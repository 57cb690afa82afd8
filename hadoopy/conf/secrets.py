"""The one rule for what is secret: settings with a sensitive name, and passwords inside URLs."""

import functools
import re
from collections.abc import Callable, Iterator

from hadoopy.conf import variables
from hadoopy.conf.configuration import Configuration
from hadoopy.conf.values import split_and_trim

MASK = "<redacted>"
SENSITIVE_KEYS = "hadoop.security.sensitive-config-keys"

_SHORTEST_EMBEDDED = 4  # a shorter secret is blanked only where it stands alone, or no text would stay readable

# Hadoop's default list, then the names that the same S3 secrets have as environment variables.
_SENSITIVE_NAMES = (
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
# What scripts call their secrets. These apply only to `-cmdenv` variables, which a program gets even when secret.
_SENSITIVE_VARIABLES = r"(?i)(token|passwd|_pass|_pwd|(api|secret|private|access)_?key)$"
_URL_PASSWORD = (
    r"(://[^\s/:@]*:)(?!\d+[/;?])([^\s]{1,512}?)(?=@[^\s@/]*(?:[/\s]|\Z))"  # scheme://user:password@host
    r"|(jdbc:oracle:\w+:[^\s/@:]+/)(\S{1,512})(?=@)"
    r"|([?&;:(,][\w.]{0,40}?(?:password|passwd|pwd)=)(\{[^}\n]{0,512}\}|[^\s&;]+)"
)


@functools.lru_cache(maxsize=8)
def _name_patterns(extra: str | None) -> list[re.Pattern[str]]:
    texts = ["|".join(_SENSITIVE_NAMES)]
    if extra:
        from hadoopy.java.regex import compile_java

        texts += [compile_java(pattern).pattern for pattern in split_and_trim(extra) if pattern]
    return [re.compile(text, re.ASCII | re.IGNORECASE) for text in texts]


def is_secret(conf: Configuration, name: str) -> bool:
    """Whether a setting or environment variable of this name holds a secret. Case is ignored."""
    return _is_sensitive(name, conf.get(SENSITIVE_KEYS))


@functools.lru_cache(maxsize=4096)
def _is_sensitive(name: str, extra: str | None) -> bool:
    return any(pattern.search(name) for pattern in _name_patterns(extra))


def _url_passwords(text: str) -> Iterator[tuple[int, int]]:
    if "@" in text or "=" in text:
        for match in re.finditer(_URL_PASSWORD, text, re.IGNORECASE):
            yield match.span(match.lastindex or 0)


def mask_text(text: str) -> str:
    """Blanks the passwords in URLs: `user:password@host`, and JDBC's `password=` parameters."""
    pieces, position = [], 0
    for start, end in _url_passwords(text):
        pieces.append(text[position:start])
        position = end
    return MASK.join([*pieces, text[position:]])


def _named_values(conf: Configuration) -> Iterator[tuple[str, str]]:
    """Every setting, raw and expanded, and every variable that `-cmdenv` gave."""
    for name, raw in conf:
        try:
            expanded = conf.get(name, raw) if "${" in raw else raw
        except ValueError:  # references in a circle: there is no expanded value to leak
            expanded = raw
        for value in {raw, expanded}:
            yield name, value
            if name == variables.SETTING:
                for variable, content in variables.parse(value).items():
                    yield from ((variable, content), (variable, variables.escape(content)))


def scrubber(conf: Configuration) -> Callable[[str], str]:
    """A function that blanks, in any text, the secrets that `conf` holds now and the password of any URL."""
    secrets: set[str] = set()
    extra = conf.get(SENSITIVE_KEYS)
    given = variables.parse(conf.getRaw(variables.SETTING) or "")
    for name, value in _named_values(conf):
        if _is_sensitive(name, extra) or name in given and re.search(_SENSITIVE_VARIABLES, name):
            secrets.update((value.strip(), repr(value.strip())[1:-1]))
        secrets.update(value[start:end] for start, end in _url_passwords(value))
    alternatives = [
        re.escape(secret) if len(secret) >= _SHORTEST_EMBEDDED else rf"(?<!\w){re.escape(secret)}(?!\w)"
        for secret in sorted(secrets - {""}, key=len, reverse=True)
    ]
    if not alternatives:
        return mask_text
    pattern = re.compile("|".join([re.escape(MASK), *alternatives]))
    return lambda text: mask_text(pattern.sub(MASK, text))


def masked_settings(conf: Configuration) -> dict[str, str]:
    """Every setting, unexpanded and sorted by name, in a form that is safe to show."""
    scrub, extra = scrubber(conf), conf.get(SENSITIVE_KEYS)
    return {name: MASK if _is_sensitive(name, extra) else scrub(value) for name, value in sorted(conf)}
