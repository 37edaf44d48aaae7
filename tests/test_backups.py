"""A campaign is a document: it can be copied, renamed, restored and read anywhere."""

import ctypes
import io
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from rollwright import Campaign, CampaignError, to_json
from rollwright.campaign.storage.connection import connect
from rollwright.campaign.storage.schema import MIGRATIONS

FILE = Path("campaign.rollwright")
STORED = Path(__file__).parent / "stored"

posix_only = pytest.mark.skipif(os.name == "nt", reason="it needs POSIX permissions and names")

# Formats 1 and 2 kept the latest changes in a write-ahead log, which a kill left behind.
OLD_RELEASE_KILLED = """
import os, sqlite3, sys
database = sqlite3.connect("campaign.rollwright", isolation_level=None)
database.executescript(open(sys.argv[1], encoding="utf-8").read())
database.execute("UPDATE purses SET body = 77700")
os._exit(0)
"""
A_LINK = "INSERT INTO links VALUES ('token', 'gm', NULL)"
KILLED_IN_A_WRITE = """
import os, sqlite3
database = sqlite3.connect("campaign.rollwright", isolation_level=None)
database.executescript('''PRAGMA cache_size = 1; BEGIN; UPDATE purses SET body = 1;
    INSERT INTO replies VALUES (1, 1, 1, zeroblob(999999))''')
os._exit(0)
"""


def run(script, *arguments):
    subprocess.run([sys.executable, "-c", script, *map(str, arguments)], check=True)


def gold(file=FILE, who="Wren"):
    with Campaign.open(file) as campaign:
        return campaign.purse(who).gp


def exported(campaign):
    campaign.export(text := io.StringIO())
    return text.getvalue()


def beside():
    return sorted(path.name for path in Path().glob("campaign*"))


def test_a_plain_copy_of_an_open_campaign_is_whole(campaign):
    campaign.purse("Wren", add=7)
    shutil.copy(FILE, "copy")
    assert (gold("copy"), beside()) == (7, [FILE.name])


@posix_only
def test_a_campaign_that_is_renamed_in_use_acknowledges_nothing_more(campaign):
    campaign.purse("Wren", add=7)
    FILE.rename("renamed")
    with pytest.raises(CampaignError, match="moved or deleted while in use"):
        campaign.purse("Wren", add=100)
    assert (gold("renamed"), beside()) == (7, [])
    Path("renamed").rename(FILE)
    assert campaign.purse("Wren", add=1).gp == 8


@posix_only
def test_a_backup_that_is_moved_in_is_the_campaign_from_then_on(campaign):
    campaign.backup("copy")
    campaign.purse("Wren", add=777)
    Path("copy").replace(FILE)
    assert campaign.purse("Wren", add=1).gp == gold() == 1


def test_a_backup_has_everything_and_can_be_searched(campaign):
    for turn in range(30):
        campaign.check("Wren", "stealth", secret=turn % 3 == 0)
    campaign.undo()
    campaign.backup("copy")
    with Campaign.open("copy") as copy:
        assert exported(copy) == exported(campaign)
        assert to_json(copy.log(who="Wren")) == to_json(campaign.log(who="Wren"))


@pytest.mark.parametrize("kind", ["backup", "export"])
def test_play_goes_on_during_a_long_read_which_stays_as_it_began(campaign, kind):
    campaign.purse("Wren", add=1)
    before = exported(campaign)
    with Campaign.open(FILE) as other:
        getattr(campaign, kind)("copy", progress=lambda _: other.purse("Wren", add=1))
    assert gold() > 2
    if kind == "export":
        assert Path("copy").read_text(encoding="utf-8") == before
    else:
        with Campaign.open("copy") as copy:
            assert exported(copy) == before


def test_restoring_keeps_what_it_replaces_each_time(campaign, cli):
    campaign.purse("Wren", add=100)
    campaign.backup("good")
    untouched = Path("good").read_bytes()
    for number, added in ((1, 777), (2, 5)):
        campaign.purse("Wren", add=added)
        kept = cli.json("campaign restore good")["kept"]
        assert kept == f"campaign.before-restore-{number}.rollwright"
        assert (campaign.purse("Wren").gp, gold(kept)) == (100, 100 + added)
    assert Path("good").read_bytes() == untouched


def test_restoring_keeps_the_links_of_the_same_people_and_revives_none(campaign):
    gm, brann, _ = campaign.links.all()
    campaign.backup("good")
    (renewed,) = campaign.links.revoke(brann.token)
    campaign.party.remove("Wren")
    campaign.party.add("wren.toml")
    made = [*campaign.links.all(), brann]
    Campaign.restore("good", FILE)
    assert [each for each in made if campaign.links.find(each.token)] == [gm, renewed]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda: FILE.write_bytes(FILE.read_bytes()[:9000]),
        lambda: FILE.write_bytes(b""),
        lambda: Path(f"{FILE}-wal").write_bytes(b"another campaign's"),
    ],
)
def test_a_campaign_that_cannot_be_opened_is_restored_and_kept_as_it_was(campaign, spoil):
    campaign.purse("Wren", add=100)
    campaign.backup("good")
    campaign.close()
    spoil()
    spoilt = [path.read_bytes() for path in map(Path, beside())]
    kept = Campaign.restore("good", FILE)
    assert [path.read_bytes() for path in sorted(Path().glob(f"{kept}*"))] == spoilt
    assert gold() == 100


def test_a_campaign_that_is_gone_is_restored(campaign, cli):
    campaign.backup("good")
    campaign.close()
    FILE.unlink()
    assert (cli.json("campaign restore good")["kept"], gold()) == (None, 0)


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("typo", "no backup at typo"),
        ("wren.toml", "not a Rollwright campaign"),
        ("cut", "damaged"),
        (FILE, "the campaign itself"),
    ],
)
def test_a_bad_backup_replaces_nothing(campaign, cli, file, words):
    Path("cut").write_bytes(FILE.read_bytes()[:9000])
    before = FILE.read_bytes()
    assert words in cli.refusal(f"campaign restore {file}")
    assert (FILE.read_bytes(), beside()) == (before, [FILE.name])


def test_an_old_backup_is_restored_and_left_in_its_own_format(campaign):
    with closing(sqlite3.connect("old")) as database:
        database.executescript((STORED / "format-1.sql").read_text(encoding="utf-8"))
    before = Path("old").read_bytes()
    Campaign.restore("old", FILE)
    assert (campaign.purse("Brann").gp, Path("old").read_bytes()) == (600, before)


def test_a_write_that_was_killed_is_rolled_back_and_never_onto_a_backup(campaign):
    campaign.purse("Wren", add=100)
    campaign.backup("good")
    campaign.purse("Wren", add=1)
    campaign.close()
    run(KILLED_IN_A_WRITE)
    assert beside() == [FILE.name, f"{FILE}-journal"]
    kept = Campaign.restore("good", FILE)
    assert (gold(), gold(kept)) == (100, 101)


def test_an_old_campaign_opens_with_its_write_ahead_log_for_several_at_once():
    run(OLD_RELEASE_KILLED, STORED / "format-2.sql")
    assert f"{FILE}-wal" in beside()
    command = [sys.executable, "-m", "rollwright", "purse", "Brann", "--add", "1"]
    racers = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(4)]
    assert [racer.wait() for racer in racers] == [0] * 4
    assert (beside(), gold(who="Brann")) == ([FILE.name], 781)


def test_an_old_write_ahead_log_is_never_replayed_onto_a_backup(cli):
    Campaign.new("other", "d20-plus").close()
    run(OLD_RELEASE_KILLED, STORED / "format-2.sql")
    Path("other").replace(FILE)
    before = FILE.read_bytes()
    assert "-wal is left from an earlier campaign" in cli.refusal("log")
    assert FILE.read_bytes() == before


def obeying_permissions(*arguments):
    def give_up_overriding():  # root reads and writes anything, until it drops that power
        if os.geteuid() == 0:
            ctypes.CDLL(None).prctl(24, 1)  # PR_CAPBSET_DROP, CAP_DAC_OVERRIDE

    command = [sys.executable, "-m", "rollwright", *arguments]
    return subprocess.run(command, capture_output=True, text=True, preexec_fn=give_up_overriding)


@posix_only
@pytest.mark.parametrize("locked", ["folder", "file"])
@pytest.mark.parametrize(("age", "purse"), [("today's", 600), ("old", 600), ("killed", 777)])
def test_a_campaign_is_read_where_it_cannot_be_written(locked, age, purse):
    run(OLD_RELEASE_KILLED, STORED / "format-2.sql")
    shelf = Path("shelf")
    shelf.mkdir()
    for name in beside() if age == "killed" else [FILE.name]:
        shutil.copy(name, shelf)
    if age == "today's":
        Campaign.open(shelf / FILE).close()
    before = {path: path.read_bytes() for path in shelf.iterdir()}
    (shelf if locked == "folder" else shelf / FILE).chmod(0o500)
    there = ("--campaign", shelf / FILE)
    assert obeying_permissions("purse", *there).stdout == f"Brann has {purse} gp.\n"
    assert obeying_permissions("campaign", "backup", "copy", *there).returncode == 0
    assert "cannot be written" in obeying_permissions("purse", "--add", "1", *there).stderr
    assert {path: path.read_bytes() for path in shelf.iterdir()} == before
    shelf.chmod(0o700)


@posix_only
def test_a_windows_network_path_reaches_sqlite_as_it_is(campaign):
    shared = PureWindowsPath(r"\\nas\games\campaign.rollwright")
    campaign.backup(str(shared))  # here that is only an odd file name
    with closing(connect(shared)) as database:
        assert database.execute("SELECT count(*) FROM characters").fetchone() == (2,)
        assert database.execute("PRAGMA fullfsync").fetchone() == (1,)


@posix_only
@pytest.mark.parametrize(
    ("command", "private"),
    [
        ("campaign backup out", True),
        ("campaign export out", True),
        ("campaign export > out", True),
        ("log --secrets --csv out", True),
        ("log --all > out", True),
        ("revoke --gm > out", True),
        ("log --csv out", False),
        ("log --all --markdown out", False),
    ],
)
def test_only_its_owner_can_read_a_file_with_secrets(campaign, command, private):
    script = f"umask 022; '{sys.executable}' -m rollwright {command}"
    subprocess.run(["sh", "-c", script], check=True, capture_output=True)
    assert Path("out").stat().st_mode & 0o777 == (0o600 if private else 0o644)


@posix_only
def test_a_copy_that_anyone_could_read_is_closed_before_it_gets_links(campaign):
    FILE.chmod(0o644)
    campaign.links.all()
    assert FILE.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("whose", "left_in_the_log"),
    [
        ("campaign", "UPDATE purses SET body = 77700"),
        ("campaign", f"{A_LINK}; INSERT INTO replies VALUES (1, 1, 1, zeroblob(99999))"),
        ("backup", f"{A_LINK}; UPDATE purses SET body = 77700"),
    ],
)
@pytest.mark.parametrize("version", [1, 2])
def test_an_old_backup_takes_only_a_write_ahead_log_of_its_own(
    cli, version, whose, left_in_the_log
):
    with closing(sqlite3.connect("campaign")) as old, closing(sqlite3.connect("backup")) as backup:
        old.executescript((STORED / f"format-{version}.sql").read_text(encoding="utf-8"))
        old.backup(backup)
    shutil.copy(whose, FILE)
    upgrade = [*MIGRATIONS[1], "PRAGMA user_version = 2"] if version == 1 else []
    Path("script").write_text(";".join([*upgrade, left_in_the_log]))
    run(OLD_RELEASE_KILLED, "script")
    if whose == "backup":
        assert gold(who="Brann") == 777
    else:
        shutil.copy("backup", FILE)
        assert "left from an earlier campaign" in cli.refusal("log")
        assert FILE.read_bytes() == Path("backup").read_bytes()


def test_a_damaged_record_is_neither_backed_up_nor_restored(campaign, cli):
    campaign.roll("d6 # needle")
    Path("bad").write_bytes(FILE.read_bytes().replace(b'"needle"', b"{{{{{{{{"))
    assert "bad is damaged" in cli.refusal("campaign restore bad")
    assert "bad is damaged" in cli.refusal("campaign backup copy --campaign bad")
    assert beside() == [FILE.name]


def test_a_backup_that_disagrees_with_itself_is_named_and_replaces_nothing(campaign, cli):
    before = FILE.read_bytes()
    Path("bad").write_bytes(before.replace(b'{"name":"Wren"', b'{"name":"Wrun"'))
    assert cli.refusal("campaign restore bad") == (
        "Error: bad cannot be restored: Wrun is filed under another name. Use another backup.\n"
    )
    assert (FILE.read_bytes(), beside()) == (before, [FILE.name])


def test_a_restore_replaces_no_file_of_another_kind(campaign, cli):
    campaign.backup("good")
    assert "move it away first" in cli.refusal("campaign restore good --campaign wren.toml")
    assert "Wren" in Path("wren.toml").read_text()


def test_taking_a_restore_back_brings_back_the_links_of_those_who_joined_since(start):
    campaign = start("brann.toml")
    campaign.backup("good")
    campaign.party.add("wren.toml")
    links = campaign.links.all()
    kept = Campaign.restore("good", FILE)
    assert campaign.links.all() == links[:2]
    Campaign.restore(kept, FILE)
    assert campaign.links.all() == links
