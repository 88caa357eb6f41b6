import json

import pytest

from claimbook.cli import main

TRUE, FALSE = '{"id": "a", "claim": "x**2 >= 0"}', '{"id": "b", "given": ["x > 0"], "claim": "x >= 1"}'


@pytest.fixture
def from_file(tmp_path, capsys):
    def run(content):
        (path := tmp_path / "problems.jsonl").write_bytes(content if isinstance(content, bytes) else content.encode())
        status = main(["check", "--file", str(path), "--json"])
        return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["n**2 >= n", "--integer", "n"], 0),
        (["-x<=abs(x)"], 0),
        (["x>-2", "--given", "-1<x"], 0),
        (["n**2 >= n"], 1),
        (["x^2 >= 0"], 0),
        (["1/2x >= 0"], 2),
        (["norm(x) >= x[0]", "--var", "x: real[n]"], 0),
        (["x > 0", "--var", "x"], 2),
        (["x > 0", "--var", "x: real", "--var", "x: integer"], 2),
        ([], 2),
        (["x > 0", "--timeout", "nan"], 2),
        (["x > 0", "--jobs", "0"], 2),
        (["x[0] > 0", "--vector", "x"], 2),
        (["--file", "missing.jsonl"], 2),
        (["x > 0", "--file", "missing.jsonl"], 2),
    ],
)
def test_exit_status(arguments, status):
    assert main(["check", *arguments]) == status


def test_a_vector_witness_is_a_list_of_strings(capsys):
    main(["check", "sum(x) <= max(x)", "--vector", "x:n", "--json"])
    assert json.loads(capsys.readouterr().out)["witness"] == {"n": "2", "x": ["1", "0.5"]}


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("{'claim': 'x > 0'}", "not JSON"),
        ('{"claim": "2 3 > 0"}', "column 3"),
        ('["x > 0"]', "one object"),
        ('{"given": ["x > 0"]}', '"claim"'),
        ('{"claim": "x > 0", "given": [1]}', "list of strings"),
        ('{"claim": "x > 0", "givens": ["x > 1"]}', '"given"'),
        ('{"claim": "x > 0", "variables": {"x": 3}}', "its kind"),
        ('{"claim": "x > 0", "given": ["x > 1"], "given": []}', "twice"),
        ("[" * 100_000, "nested"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_line_costs_only_its_own_result(from_file, line, reason):
    status, (first, bad, last) = from_file(f"{TRUE}\n{line}\n{FALSE}\n")
    assert (status, first["verdict"], bad["verdict"], last["verdict"]) == (1, "proved", "error", "refuted")
    assert reason in bad["reason"]
    assert bad["fault"].endswith("problems.jsonl:2")


def test_a_file_as_windows_saves_it(from_file):
    _, results = from_file(f"\ufeff{TRUE}\r\n\r\n  {FALSE.replace('given', 'Given')} \r\n")
    assert [(result["id"], result.get("witness")) for result in results] == [("a", None), ("b", {"x": "0.5"})]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([json.loads(TRUE), json.loads(FALSE)], indent=2),
        f"[{TRUE}, {FALSE}]",
        "\n".join(json.dumps(json.loads(line), indent=1) for line in (TRUE, FALSE)),
    ],
)
def test_indented_json_is_read(from_file, text):
    assert [(result["id"], result["verdict"]) for result in from_file(text)[1]] == [("a", "proved"), ("b", "refuted")]


@pytest.mark.parametrize("text", [f'[\n {TRUE},\n {{"claim": x}}\n]', f"[\n {TRUE},\n {FALSE}"])
def test_broken_indented_json_gets_one_message(tmp_path, capsys, text):
    (path := tmp_path / "problems.json").write_text(text)
    assert main(["check", "--file", str(path)]) == 2
    [message] = capsys.readouterr().err.splitlines()
    assert "problems.json:3:" in message


def test_another_encoding_is_named(from_file):
    assert "UTF-8" in from_file(TRUE.encode("utf-16"))[1][0]["reason"]


def test_an_empty_file_is_bad_input(from_file):
    assert from_file("\n") == (2, [])
