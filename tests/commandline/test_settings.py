from pathlib import Path

import pytest

from bot.settings import Settings, SettingsProblem, load_settings

EXAMPLE = (Path(__file__).parents[2] / "config.example.toml").read_text(encoding="utf-8")
TOKEN = "MTIzNDU2Nzg5MDEyMzQ1Njc4.GaBcDe.a-made-up-token_0123456789abcdef"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def load(config=None, env_file=None, **environ):
    for name, content in (("config.toml", config), (".env", env_file)):
        if content is not None:
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_settings(environ=environ)


def test_no_file_is_needed_and_the_example_states_the_defaults():
    assert load() == load(EXAMPLE) == Settings()


def test_the_environment_overrides_the_env_file_which_overrides_the_config():
    settings = load(
        '[games]\ndigits = 5\nguesses = 5\n[logging]\nlevel = "debug"',
        "CODEBREAKER_DIGITS=6\nexport CODEBREAKER_GUESSES='6'\nOTHER=1",
        CODEBREAKER_DIGITS="7",
        CODEBREAKER_LOG_LEVEL="",
        CODEBREAKER_SERVICE_HOST="set by a host",
    )
    assert (settings.digits, settings.guesses, settings.level) == (7, 6, "DEBUG")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_are_read_as_editors_save_them(encoding, newline):
    config = EXAMPLE.replace("data/", "données/").replace("\n", newline)
    settings = load(config.encode(encoding), f"DISCORD_TOKEN={TOKEN}{newline}".encode(encoding))
    assert settings == Settings(TOKEN, Path("données/codebreaker.db"))


def test_no_break_spaces_from_a_web_page_are_spaces():
    assert load("[games]\n\u00a0digits\u00a0=\u00a05\u00a0").digits == 5


@pytest.mark.parametrize(
    "pasted", [f" {TOKEN}\n", f"Bot {TOKEN}", f'"bot  {TOKEN} "', f"\u200b{TOKEN}"]
)
def test_a_token_is_read_as_people_paste_it(pasted):
    settings = load(DISCORD_TOKEN=pasted)
    assert settings.token == TOKEN
    assert TOKEN not in repr(settings)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"config": "[games]\ndigit = 4"}, r"\[games\] digit\. Did you mean \[games\] digits"),
        ({"config": "token = 'x'"}, r"Did you mean \[discord\] token"),
        ({"config": f"[discord]\n'{TOKEN}' = 1"}, "Unknown key"),
        ({"config": "[games]\ndigits = 12"}, r"\[games\] digits in config.toml must be .* 3 to 9"),
        ({"config": "[games]\nguesses = true"}, r"\[games\] guesses"),
        ({"config": "[games]\ndigits = 4.0"}, r"\[games\] digits"),
        ({"config": '[storage]\ndatabase = "C:\\new\\bot.db"'}, "single quotes"),
        ({"config": f"\n[discord]\ntoken = {TOKEN}"}, "line 3"),
        ({"config": f'[discord]\ntoken = "{TOKEN}'}, "line 2"),
        ({"config": b'[storage]\ndatabase = "donn\xe9es"'}, "UTF-8 at line 2"),
        ({"env_file": f"A=1\n\n{TOKEN}"}, r"\.env is not valid at line 3"),
        ({"CODEBREAKER_LOG_LEVEL": "loud"}, "CODEBREAKER_LOG_LEVEL in the environment"),
        ({"CODEBREAKER_DIGITS": "12", "CODEBREAKER_GUESSES": "lots"}, "_DIGITS .*\n.*_GUESSES"),
        ({"CODEBREAKER_DIGIT": "5"}, "Did you mean CODEBREAKER_DIGITS"),
        ({"DISCORD_TOKEN": f"{TOKEN} and more"}, "in one piece"),
    ],
)
def test_a_problem_names_its_place_and_never_the_token(given, message):
    with pytest.raises(SettingsProblem, match=message) as problem:
        load(**given)
    assert TOKEN not in str(problem.value)


def test_a_named_file_must_exist():
    with pytest.raises(SettingsProblem, match=r"Cannot read missing\.toml"):
        load_settings(Path("missing.toml"), {})
