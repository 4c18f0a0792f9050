import json
import subprocess
import sys
from pathlib import Path

import pytest

from socialgraph.classify import main

PROGRAM = "import sys; from socialgraph.classify import main; sys.exit(main([]))"
ROOT = Path(__file__).parents[1]
ACME = {
    "input": "x.com/Acme",
    "url": "https://x.com/Acme",
    "platform": "x",
    "source_type": "x_profile",
    "source_key": "acme",
}
BLANK = {"input": "", "url": None, "platform": None, "source_type": "unknown", "source_key": None}


@pytest.fixture
def run(tmp_path, capsys):
    def run(content):
        (tmp_path / "urls").write_bytes(content)
        status = main([str(tmp_path / "urls")])
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], err

    return run


@pytest.fixture
def piped():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", PROGRAM], cwd=ROOT, **pipes) as process:
        yield process


@pytest.mark.parametrize(
    "content",
    [
        b"x.com/Acme\n\nx.com/Acme",
        b"\xef\xbb\xbfx.com/Acme\r\n\r\nx.com/Acme\r\n",
        "x.com/Acme\r\rx.com/Acme\r".encode("utf-16"),
    ],
)
def test_each_line_in_gives_one_line_out(run, content):
    assert run(content) == (0, [ACME, BLANK, ACME], "")


def test_a_line_that_is_not_utf8_is_named_and_the_rest_are_answered(run):
    status, rows, err = run(b"example.com/\xe9\nx.com/Acme\n")
    assert (status, rows[0]["url"], rows[1]) == (1, None, ACME)
    assert "line 1 is not UTF-8" in err


def test_a_missing_file_is_a_clear_error(tmp_path, capsys):
    assert main([str(tmp_path / "absent")]) == 1
    assert "absent: No such file" in capsys.readouterr().err


def test_a_piped_line_is_answered_before_the_input_ends(piped):
    piped.stdin.write(b"x.com/Acme\n")
    piped.stdin.flush()
    assert json.loads(piped.stdout.readline()) == ACME


def test_a_closed_pipe_ends_it_quietly(piped):
    piped.stdout.close()
    piped.stdin.write(b"x.com/Acme\n")
    piped.stdin.close()
    assert (piped.stderr.read(), piped.wait()) == (b"", 0)


def test_it_loads_no_heavy_library():
    program = (
        "import sys; from socialgraph.classify import main; main([]);"
        "print({'django', 'httpx', 'pydantic'} & set(sys.modules), file=sys.stderr)"
    )
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, input=b"x.com/a", capture_output=True)
    assert done.stderr == b"set()\n"
