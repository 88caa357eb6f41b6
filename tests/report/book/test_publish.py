import json

import pytest

from claimbook.errors import ClaimbookError
from claimbook.report.book.publish import MANIFEST, publish


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def publishing(tmp_path_factory, out):
    def run(files):
        built = tmp_path_factory.mktemp("built")
        write(built, files)
        publish(built, out)

    return run


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def read(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def test_its_own_files_are_replaced_and_others_are_kept(out, publishing):
    write(out, {"CNAME": "mine", "claims/notes.txt": "mine"})
    publishing({"index.html": "old", "claims/gone.html": "old"})
    publishing({"index.html": "new"})
    assert read(out) == {"CNAME": "mine", "claims/notes.txt": "mine", "index.html": "new"}


@pytest.mark.parametrize("name", ["claims/a.html", "claims", "claims/a.html/inside"])
def test_a_file_in_the_way_stops_everything(out, publishing, name):
    write(out, {name: "mine"})
    with pytest.raises(ClaimbookError, match="did not write it"):
        publishing({"index.html": "new", "claims/a.html": "new"})
    assert read(out) == {name: "mine"}


def test_an_edited_page_is_neither_overwritten_nor_deleted(out, publishing):
    publishing({"index.html": "old", "a.html": "old"})
    write(out, {"a.html": "edited"})
    with pytest.raises(ClaimbookError, match=r"a\.html"):
        publishing({"index.html": "new", "a.html": "new"})
    publishing({"index.html": "new"})
    assert read(out) == {"index.html": "new", "a.html": "edited"}


def test_a_link_out_of_the_folder_is_not_followed(tmp_path, out, publishing):
    (tmp_path / "elsewhere").mkdir()
    out.mkdir()
    (out / "claims").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(ClaimbookError):
        publishing({"claims/a.html": "new"})
    assert read(tmp_path / "elsewhere") == {}


def test_the_manifest_cannot_name_a_file_outside(tmp_path, out, publishing):
    publishing({"index.html": "same"})
    write(tmp_path, {"outside": "same"})
    manifest = json.loads((out / MANIFEST).read_text())
    (files,) = manifest.values()
    files["../outside"] = files[str(tmp_path / "outside")] = files["index.html"]
    (out / MANIFEST).write_text(json.dumps(manifest))
    publishing({"index.html": "new"})
    assert (tmp_path / "outside").exists()


def test_a_damaged_manifest_is_reported(out, publishing):
    write(out, {MANIFEST: "{"})
    with pytest.raises(ClaimbookError, match="damaged"):
        publishing({"index.html": "new"})
