import os
from pathlib import Path

import pytest

from bot.cli.login import require_token
from bot.settings import Settings, SettingsProblem, load_settings, volumes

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
        ({"CODEBREAKER_BACKUP": "5"}, "Did you mean CODEBREAKER_BACKUPS"),
        ({"env_file": "codebreaker_database=mine.db"}, "Did you mean CODEBREAKER_DATABASE"),
        ({"DISCORD_TOKEN": f"{TOKEN} and more"}, "in one piece"),
        ({"CODEBREAKER_BACKUPS": "-1"}, "CODEBREAKER_BACKUPS .* from 0 to 365"),
        ({"config": "[storage]\nbackups = true"}, r"\[storage\] backups"),
        ({"config": "#" * 2**20 + "\n"}, "config.toml is larger than 1 MB"),
        ({"env_file": "#" * 2**20 + "\n"}, r"\.env is larger than 1 MB"),
        ({"config": "a = " + "[" * 1000 + "]" * 1000}, "config.toml .* too deeply nested"),
        ({"config": "a = " + "{a = " * 1000}, "config.toml .* too deeply nested"),
        ({"config": "[games]\ndigits = " + "9" * 5000}, "config.toml .* too long"),
        ({"config": "[games]\nguesses = 0x" + "9" * 5000}, "guesses in config.toml"),
        ({"config": "a." * 20_000 + "a = 1"}, "config.toml .* too long"),
        ({"config": "[" + '"a" . ' * 20_000 + "a]"}, "config.toml .* too long"),
    ],
)
def test_a_problem_names_its_place_and_never_the_token(given, message):
    with pytest.raises(SettingsProblem, match=message) as problem:
        load(**given)
    assert TOKEN not in str(problem.value)


def test_a_named_file_must_exist():
    with pytest.raises(SettingsProblem, match=r"Cannot read missing\.toml"):
        load_settings(Path("missing.toml"), {})


@pytest.mark.parametrize("form", ["{} # why", "{}\t#why", "{}# why", '"{}"', "'{}' # it's why"])
def test_values_are_read_as_systemd_and_docker_pass_them(form):
    given = {
        "DISCORD_TOKEN": TOKEN,
        "CODEBREAKER_DATABASE": "state/cb.db",
        "CODEBREAKER_BACKUPS": 0,
        "CODEBREAKER_DIGITS": 5,
        "CODEBREAKER_GUESSES": 9,
        "CODEBREAKER_LOG_LEVEL": "error",
    }
    settings = load(**{name: form.format(value) for name, value in given.items()})
    assert settings == Settings(TOKEN, Path("state/cb.db"), 5, 9, "ERROR", backups=0)


@pytest.mark.parametrize("blank", ['""', "# none yet"])
def test_a_value_that_is_only_wrapping_overrides_nothing(blank):
    config = '[storage]\ndatabase = "mine.db"\nbackups = 7'
    settings = load(config, CODEBREAKER_DATABASE=blank, CODEBREAKER_BACKUPS=blank)
    assert (settings.database, settings.backups) == (Path("mine.db"), 7)


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ({"CODEBREAKER_DATABASE": "$HOME/games/cb.db"}, "/home/ada/games/cb.db"),
        ({"CODEBREAKER_DATABASE": '"${HOME}/my games/cb.db" # here'}, "/home/ada/my games/cb.db"),
        ({"CODEBREAKER_DATABASE": "%HOME%/cb.db"}, "/home/ada/cb.db"),
        ({"CODEBREAKER_DATABASE": "${DISK:-/srv}/cb.db"}, "/srv/cb.db"),
        ({"CODEBREAKER_DATABASE": "'~/cb.db'"}, "/home/ada/cb.db"),
        ({"CODEBREAKER_DATABASE": "cb.db # on /dev/sdb, was old.db"}, "cb.db"),
        ({"CODEBREAKER_DATABASE": "C# games/Ada's#1$.db"}, "C# games/Ada's#1$.db"),
        ({"CODEBREAKER_DATABASE": "'disk #2/cb.db'"}, "disk #2/cb.db"),
        ({"CODEBREAKER_DATABASE": "C://games/cb.db"}, "C:/games/cb.db"),
        ({"env_file": "DISK=/srv\nCODEBREAKER_DATABASE=$DISK/cb.db"}, "/srv/cb.db"),
        ({"env_file": "CODEBREAKER_DATABASE=“state/cb.db”"}, "state/cb.db"),
        ({"env_file": "CODEBREAKER_DATABASE='a.b # c/cb.db'"}, "a.b # c/cb.db"),
        ({"config": '[storage]\ndatabase = "$HOME/a.b # c.db"'}, "/home/ada/a.b # c.db"),
        ({"env_file": "CODEBREAKER_DATABASE=$UNSET/a.db", "CODEBREAKER_DATABASE": "b.db"}, "b.db"),
    ],
)
def test_the_database_is_where_its_path_means(given, meant, monkeypatch):
    monkeypatch.setenv("HOME", "/home/ada")
    settings = load(**given, HOME="/home/ada")
    assert (settings.database, settings.warnings) == (Path(meant), ())


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("$DISK/cb.db", "variable DISK, which is not set"),
        ("$EMPTY/cb.db", "variable EMPTY, which is not set"),
        ("$(pwd)/cb.db", "only a shell"),
        ("~codebreaker.db", "starts with ~"),
        ('"state/cb.db', "stray quote"),
        ("disk #2/cb.db", "could start a comment"),
        ("v1.2 #3/cb.db", "could start a comment"),
    ],
)
def test_a_path_in_doubt_is_refused_with_the_cause(path, cause):
    with pytest.raises(SettingsProblem, match=f"CODEBREAKER_DATABASE in the environment .*{cause}"):
        load(CODEBREAKER_DATABASE=path, EMPTY="")


@pytest.mark.parametrize(
    ("url", "path"),
    [
        ("sqlite:///data/bot.db", "/data/bot.db"),
        ('"sqlite+aiosqlite:////srv/bot.db?key=hunter2"', "/srv/bot.db"),
        ("file:bot.db", "bot.db"),
        ("postgres://ada:$hunter2@db.example/games", "/data/codebreaker.db"),
        ("$DATABASE_URL", "/data/codebreaker.db"),
    ],
)
def test_a_url_is_refused_with_the_path_to_write_and_no_password(url, path):
    with pytest.raises(SettingsProblem, match=f"is a URL.* {path}") as problem:
        load(CODEBREAKER_DATABASE=url, DATABASE_URL="mysql://ada:hunter2@db.example/games")
    assert "hunter2" not in str(problem.value)


@pytest.mark.parametrize(
    ("host", "advice"),
    [
        ("RAILWAY_PROJECT_ID", "Railway volume at"),
        ("FLY_MACHINE_ID", r"\[mounts\] with destination"),
        ("DYNO", "storage:mount to mount a folder at"),
        ("CODEBREAKER_IN_IMAGE", "Mount a volume at"),
    ],
)
def test_no_database_is_created_on_a_disk_that_is_discarded(host, advice, tmp_path, monkeypatch):
    mount(monkeypatch, "/")
    with pytest.raises(SettingsProblem, match=f"{advice} .?{tmp_path}/data"):
        load(**{host: "1"})
    assert load_settings(environ={host: "1"}, uses_database=False) == Settings()
    assert load(**{host: "1"}, RAILWAY_VOLUME_MOUNT_PATH=str(tmp_path)).warnings == ()

    Path("old.db").touch()
    assert "on no volume" in load(**{host: "1"}, CODEBREAKER_DATABASE="old.db").warnings[0]
    mount(monkeypatch, "/", tmp_path)
    assert load(**{host: "1"}).warnings == ()


@pytest.mark.parametrize(("name", "listed"), [("data", "data"), ("my data", r"my\040data")])
def test_a_bind_mount_from_the_same_filesystem_is_a_volume(tmp_path, monkeypatch, name, listed):
    (tmp_path / name).mkdir()
    mount(monkeypatch, "/", tmp_path / listed)
    assert load(CODEBREAKER_IN_IMAGE="1", CODEBREAKER_DATABASE=f"{name}/a.db").warnings == ()
    with pytest.raises(SettingsProblem, match="Mount a volume"):
        load(CODEBREAKER_IN_IMAGE="1", CODEBREAKER_DATABASE=f"{name}2/a.db")


@pytest.mark.parametrize("host", volumes._ADVICE)
def test_with_no_list_of_mounts_nothing_is_refused(monkeypatch, host):
    monkeypatch.setattr(volumes, "MOUNT_TABLE", Path("no proc/mountinfo"))
    assert load(**{host: "1"}).warnings == ()


def mount(monkeypatch, *folders):
    """Have Linux's list of mounts name these folders, all from one filesystem."""
    lines = (f"36 35 98:0 /from {folder} rw - ext4 /dev/sda1 rw\n" for folder in folders)
    Path("mountinfo").write_text("".join(lines))
    monkeypatch.setattr(volumes, "MOUNT_TABLE", Path("mountinfo"))


def test_a_railway_volume_that_only_root_can_write_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)
    with pytest.raises(SettingsProblem, match="Set RAILWAY_RUN_UID=0"):
        load(RAILWAY_PROJECT_ID="1", RAILWAY_VOLUME_MOUNT_PATH=str(tmp_path))


@pytest.mark.parametrize(
    "given",
    [
        {"TOKEN": TOKEN},
        {"DISCORD_BOT_TOKEN": TOKEN},
        {"env_file": f"discord_token={TOKEN}"},
        {"env_file": f"DISCORD_TOKN={TOKEN}"},
        {"env_file": f"SECRET={TOKEN}"},
    ],
)
def test_a_token_under_another_name_is_not_used_and_the_right_place_is_named(given, tmp_path):
    Path(".env.txt").write_text(f"DISCORD_TOKEN={TOKEN}")
    with pytest.raises(SettingsProblem, match=r"DISCORD_TOKEN.*\n.*not \.env\.txt") as problem:
        require_token(load(**given))
    assert str(tmp_path) in str(problem.value)
    assert TOKEN not in str(problem.value)
