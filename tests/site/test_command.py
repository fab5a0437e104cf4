"""What backprop-course site does to its folder, and says when it can't build."""

import pytest

from helpers.command import cli
from helpers.command.misuse import Misuse
from helpers.command.site import downloads
from helpers.command.site.replacing import RECEIPT, replacing


def put(folder, **texts):
    with replacing(folder) as new:
        for name, text in texts.items():
            (new / name).write_text(text)


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir() if path.name != RECEIPT}


@pytest.fixture
def site(tmp_path):
    put(tmp_path / "site", index="first", old="first")
    return tmp_path / "site"


def test_a_new_site_replaces_the_old_one_and_keeps_what_a_teacher_added(site):
    (site / "CNAME").write_text("mine")
    for text in ("second", "third"):
        put(site, index=text)
    assert contents(site) == {"index": "third", "CNAME": "mine"}
    with pytest.raises(Misuse, match="would overwrite your"):
        put(site, CNAME="ours")
    assert list(site.parent.iterdir()) == [site]


@pytest.mark.parametrize("name", [".", "notes"])
def test_a_folder_or_file_that_is_not_a_site_is_left_alone(tmp_path, name):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(Misuse, match="isn't a site"):
        put(tmp_path / name, index="ours")
    assert contents(tmp_path) == {"notes": "mine"}


def test_the_folder_that_you_are_in_is_not_replaced(site, monkeypatch):
    monkeypatch.chdir(site)
    with pytest.raises(Misuse, match="You are inside"):
        put(site, index="second")


@pytest.mark.slow
def test_a_failed_download_is_named_and_leaves_the_old_site_whole(site, monkeypatch, tmp_path):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    with pytest.raises(Misuse, match="Couldn't download the wheels"):
        cli.site([str(site)])
    assert contents(site) == {"index": "first", "old": "first"}
    assert list(site.parent.iterdir()) == [site]


def test_the_command_names_all_that_it_lacks(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(downloads, "find_spec", lambda name: None)
    with pytest.raises(Misuse, match=r"\.\[site\].*npm"):
        cli.site([str(tmp_path / "site")])
    assert not list(tmp_path.iterdir())
