import json
import urllib.parse

import pytest

from hadoopy.conf import Configuration
from hadoopy.conf.secrets import (
    MASK,
    SENSITIVE_KEYS,
    is_secret,
    mask_text,
    masked_settings,
    scrubber,
    withheld_from_programs,
)


def conf_of(settings):
    conf = Configuration(False)
    for name, value in settings.items():
        conf.set(name, value)
    return conf


@pytest.mark.parametrize(
    "name",
    ["mapreduce.jdbc.password", "fs.s3a.secret.key", "fs.s3a.bucket.b.session.token", "DB_PASSWORD", "my.secret"]
    + ["db.passwd", "DB_PASS", "db.pass", "dbPass", "MYSQL_PWD", "api.token", "api.key", "apiKey", "ssh-passphrase"]
    + ["db.password.prod"],
)
def test_sensitive_names_are_secret(name):
    assert is_secret(Configuration(), name)


@pytest.mark.parametrize("name", ["mapreduce.job.output.key.class", "password.length", "max.tokens", "bypass", "PWD"])
def test_other_names_are_not(name):
    assert not is_secret(Configuration(), name)


def test_a_users_patterns_add_to_the_stock_ones():
    conf = Configuration()
    conf.set(SENSITIVE_KEYS, r"\Q.pin\E$, api.key")
    assert all(is_secret(conf, name) for name in ("card.pin", "MY_API_KEY", "db.password"))


@pytest.mark.parametrize(
    "template",
    [
        "cannot reach postgresql://ada:{}@db:5432/shop today",
        "s3a://KEY:{}@bucket/data",
        "redis://:{}@localhost",
        "jdbc:mysql://db:3306/shop?user=ada@home&password={}&ssl=true",
        "jdbc:sqlserver://db:1433;user=ada;Password={};x=1",
        "jdbc:oracle:thin:ada/{}@db:1521:shop",
    ],
)
@pytest.mark.parametrize("password", ["hunter2", "a/b+c:d", "12345", "p@ss"])
def test_passwords_in_urls_are_masked(template, password):
    assert mask_text(template.format(password)) == template.format(MASK)


@pytest.mark.parametrize("text", ["hdfs://name:9000/user/ada@home/x", "ssh://ada@host:22/x", "mail ada@home: a=b"])
def test_other_text_is_left_alone(text):
    assert mask_text(text) == text


def test_known_secrets_are_blanked_wherever_they_turn_up():
    conf = Configuration(False)
    conf.set("plain", "swordfish")
    conf.set("db.password", "${plain}")
    conf.set("url", "jdbc:postgresql://db/shop?password=hunter2")
    conf.set("stream.addenvironment", "MODE=fast AWS_SECRET_ACCESS_KEY=two words DB_PASSWORD=ab")
    scrubbed = scrubber(conf)("swordfish, hunter2, two words, ab, table, fast")
    assert scrubbed == f"{MASK}, {MASK}, {MASK}, {MASK}, table, fast"
    assert masked_settings(conf) == {
        "db.password": MASK,
        "plain": MASK,
        "stream.addenvironment": f"MODE=fast AWS_SECRET_ACCESS_KEY={MASK} DB_PASSWORD={MASK}",
        "url": f"jdbc:postgresql://db/shop?password={MASK}",
    }


def test_an_empty_secret_or_a_circle_of_references_does_no_harm():
    conf = Configuration(False)
    for name, value in {"db.password": "", "a": "${b}", "b": "${a}"}.items():
        conf.set(name, value)
    assert scrubber(conf)("some text") == "some text"


def test_the_stock_settings_hold_no_secret():
    conf = Configuration()
    assert {name for name, value in masked_settings(conf).items() if value != conf.getRaw(name)} <= {SENSITIVE_KEYS}


def test_a_switch_or_a_small_number_is_no_secret_by_its_name_alone():
    settings = {"kmeans.pass": "2", "second.pass": "true", "max.tokens": "40000"}
    assert masked_settings(conf_of(settings)) == settings
    assert scrubber(conf_of(settings))("2 true 40000 max.tokens=40000") == "2 true 40000 max.tokens=40000"


@pytest.mark.parametrize(
    "template",
    [
        "DB_PASSWORD={}",
        "A=1,AWS_SECRET_ACCESS_KEY={},B=2",
        "-Xmx1g -Ddb.password={} -ea",
        "host=localhost user=me password='{}' port=1",
        "https://example.org/find?api_key={}&q=1",
        "Authorization: Bearer {}",
        "Authorization=Bearer {}",
        "USER=ada,PASS={}",
        "AccountName=shop;AccountKey={}",
        r'"{{\"password\": \"{}\"}}"',
        "fetch.py --api-token {} --fast",
        '{{"user": "ada", "passwd": "{}"}}',
    ],
)
@pytest.mark.parametrize("secret", ["hunter2", "a,b", "p@ss/w0rd=="])
def test_a_secret_named_inside_a_value_is_masked_there_and_elsewhere(template, secret):
    conf = conf_of({"options": template.format(secret)})
    assert masked_settings(conf) == {"options": template.format(MASK)}
    assert scrubber(conf)(f"using {secret} now") == f"using {MASK} now"


def test_a_tasks_variable_may_hold_spaces():
    conf = conf_of({"mapreduce.map.env": "DB_PASS=two words,MODE=fast"})
    assert masked_settings(conf) == {"mapreduce.map.env": f"DB_PASS={MASK},MODE=fast"}


@pytest.mark.parametrize("template", ["-Dapi.token={} is not an option", "bad word 'DB_PASS={}'.", "f(token={}, n=1)"])
def test_a_message_that_quotes_an_argument_is_masked_with_no_settings_at_hand(template):
    assert "hunter2" not in mask_text(template.format("hunter2"))


def test_what_a_secret_is_made_of_is_secret_at_any_depth(monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", "from-outside")
    chain = {f"step{number}": f"${{step{number + 1}}}" for number in range(30)}
    ends = {"step30": "first-half", "rest": "second-half", "header": "Bearer ${env.GITHUB_TOKEN}"}
    conf = conf_of({"db.passwd": "${step0}${rest}", **chain, **ends})
    assert scrubber(conf)("first-half second-half from-outside") == f"{MASK} {MASK} {MASK}"


@pytest.mark.parametrize(
    "spell",
    [
        json.dumps,
        repr,
        ascii,
        lambda text: repr(text.encode()),
        urllib.parse.quote_plus,
        lambda text: repr(json.dumps(text)),
    ],
)
@pytest.mark.parametrize("secret", ['caf\xe9"\\x-zq9', "it's\tzq9"])
def test_a_secret_is_masked_however_it_is_quoted(spell, secret):
    assert "zq9" not in scrubber(conf_of({"api.token": secret}))(spell(f'"{secret}'))


def test_programs_are_denied_only_what_hadoops_list_names():
    conf = conf_of({"api.token": "t", "db.password": "p", "near": "${db.password}", "far": "${near}"})
    assert [name for name, _ in conf if not withheld_from_programs(conf, name)] == ["api.token"]


def test_a_value_that_cannot_be_parsed_is_not_quoted_if_it_is_secret():
    with pytest.raises(ValueError, match=f"setting port: '{MASK}' is not"):
        conf_of({"port": "${api.token}", "api.token": "hunter2"}).getInt("port", 0)
