import errno
import math
import os
import re
import subprocess
import sys

import pytest

from explorer.cli.main import COMMANDS
from explorer.cli.output import print_json
from tests.support.places import CLASSROOM, ROOT

WEATHER = CLASSROOM / "weather.csv"
MAIN = [sys.executable, "-c", "from explorer.cli.main import main; raise SystemExit(main())"]
CHINESE = re.compile("[\u4e00-\u9fff]")


@pytest.mark.parametrize("words", [[], *([name] for name in COMMANDS)])
def test_help_is_in_the_language_asked_for(command, words):
    english, chinese = command(*words, "--help"), command(*words, "--help", "--lang=zh")
    assert english.code == chinese.code == 0
    assert english.out.startswith("usage: tree-explorer") and not CHINESE.search(english.out)
    assert chinese.out.startswith("用法: tree-explorer")
    assert not re.search(r"\b(the|options|arguments)\b", chinese.out)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["fit"], "TABLE"),
        (["fti", WEATHER], "fti"),
        (["fit", WEATHER, "--depth", "2"], "--depth"),
        (["fit", WEATHER, "--method", "j48"], "j48"),
        (["fit", WEATHER, "--max-depth"], "--max-depth"),
        (["fit", WEATHER, "--max-depth", "two"], "two"),
        (["fit", WEATHER, "--max-depth", "-1"], "-1"),
        (["fit", WEATHER, "--purity", "90%"], "90%"),
        (["fit", WEATHER, "--purity", "nan"], "nan"),
        (["fit", WEATHER, "--json=yes"], "--json"),
        (["fit", WEATHER, "--ignore", "wind"], "windy"),
        (["fit", WEATHER, "--target", "wind"], "windy"),
        (["fit", WEATHER, "--ignore", "windy", "--use", "windy"], "windy"),
        (["fit", WEATHER, "--type", "windy"], "category"),
        (["fit", WEATHER, "--order", "cold,hot"], "cold,hot"),
        (["fit", "absent.csv"], "absent.csv"),
        (["fit", CLASSROOM], "classroom"),
        (["evaluate", WEATHER, "--folds", "3", "--holdout", "0.3"], "--folds"),
        (["--port", "70000"], "70000"),
        (["absent.csv"], "absent.csv"),
    ],
)
def test_bad_input_gets_one_message_that_names_the_cause(command, words, cause):
    assert cause in command(*words).refusal
    chinese = command(*words, "--lang", "zh").refusal
    assert cause in chinese and CHINESE.search(chinese)
    assert "argument" not in chinese


def test_a_fault_of_ours_shows_no_traceback(command, monkeypatch):
    monkeypatch.setattr("explorer.cli.fit.open_fitted", lambda arguments: 1 / 0)
    code, out, err = command("fit", WEATHER)
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert "ZeroDivisionError" in err


def test_json_has_no_bare_nan_or_infinity(capsys):
    print_json({"a": [math.nan, math.inf, -math.inf, 0.1]})
    assert capsys.readouterr().out == '{"a": [null, "Infinity", "-Infinity", 0.1]}\n'


def test_a_western_code_page_still_carries_chinese_from_standard_input():
    done = subprocess.run(
        [*MAIN, "fit", "-"],
        input=(CLASSROOM / "game.csv").read_bytes(),
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        check=True,
    )
    assert "子弹数量 = 多 → 战斗" in done.stdout.decode()


def test_a_closed_pipe_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*MAIN, "fit", WEATHER, "--method=id3"], stdout=writer, stderr=-1)
    os.close(writer)
    assert done.returncode == 0
    assert b"pipe" not in done.stderr.lower()


def test_a_classroom_tree_waits_for_no_heavy_library():
    script = (
        "import sys; from explorer.cli.main import main; assert not main(sys.argv[1:]);"
        "assert not {'streamlit', 'sklearn', 'numba', 'plotly', 'pydantic'} & {*sys.modules}"
    )
    subprocess.run([sys.executable, "-c", script, "fit", WEATHER], check=True, cwd=ROOT)


@pytest.mark.parametrize(
    ("number", "code", "said"), [(errno.EINVAL, 0, ""), (errno.ENOSPC, 2, "disk is full")]
)
def test_a_pipe_closed_on_windows_and_a_full_disk_are_no_faults(number, code, said):
    script = (
        "import sys; from explorer.cli import fit, main\n"
        f"def fail(*_): raise OSError({number}, 'cannot write')\n"
        "fit.run = fail; sys.exit(main.main(['fit', 'any.csv', '--lang', 'en']))"
    )
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (ended.returncode, said in ended.stderr, "fault" in ended.stderr) == (code, True, False)


@pytest.mark.parametrize("words", [["fit"], ["explain"], ["inspect", "--json"], ["segments"]])
def test_what_a_command_prints_can_go_to_a_file_but_never_over_its_input(command, words, tmp_path):
    table = tmp_path / "西瓜.csv"
    table.write_bytes((CLASSROOM / "watermelon2.csv").read_bytes())
    assert command(*words, table, "-o", tmp_path / "out.txt").out == ""
    assert (tmp_path / "out.txt").read_text(encoding="utf-8-sig") == command(*words, table).out
    assert "another name" in command(*words, table, "-o", table).refusal


def test_notes_that_nobody_reads_do_not_cost_the_result(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    ended = subprocess.run([*MAIN, "fit", WEATHER, "-o", tmp_path / "tree.txt"], stderr=writing)
    os.close(writing)
    assert ended.returncode == 0 and "outlook" in (tmp_path / "tree.txt").read_text("utf-8")
