"""From the bytes of a text file to its segments."""

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

import nlgmetrics_lite as nlg

LINES = ["café\u2028au lait", "", " two\x85words\x0c ", "NA"]
RUSSIAN = "Привет, как дела? Это тест."


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("last", [True, False])
def test_segments_stay_in_their_places(tmp_path, ending, encoding, last):
    path = tmp_path / "segments.txt"
    path.write_bytes((ending.join(LINES) + ending * last).encode(encoding))
    assert nlg.read_lines(path) == LINES


@pytest.mark.parametrize(("raw", "lines"), [(b"\n", []), (b"\na\n\n \n", ["", "a"])])
def test_empty_lines_count_except_at_the_end(tmp_path, raw, lines):
    (tmp_path / "f").write_bytes(raw)
    assert nlg.read_lines(tmp_path / "f") == lines


@pytest.mark.parametrize(("encoding", "line"), [("cp1251", 2), ("utf-16-le", 1)])
def test_another_encoding_is_refused_until_it_is_named(tmp_path, encoding, line):
    path = tmp_path / "old.txt"
    path.write_bytes(f"one\n{RUSSIAN}\n".encode(encoding))
    with pytest.raises(ValueError, match=f"old.txt, line {line}"):
        nlg.read_lines(path)
    assert nlg.read_lines(path, encoding=encoding) == ["one", RUSSIAN]


@pytest.mark.parametrize(("text", "encoding"), [("one\nда\n", "cp1251"), ("mały kot", "cp1250")])
def test_a_few_foreign_letters_do_not_pass_for_western(tmp_path, text, encoding):
    path = tmp_path / "old.txt"
    path.write_bytes(text.encode(encoding))
    with pytest.raises(ValueError, match="name its encoding"):
        nlg.read_lines(path)


def test_utf_8_with_a_damaged_byte_is_refused(tmp_path):
    path = tmp_path / "cut.txt"
    path.write_bytes("un café\nun thé".encode()[:-1])
    with pytest.raises(ValueError, match="cut.txt, line 2: this is not utf-8"):
        nlg.read_lines(path)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], derandomize=True)
@given(st.text(st.characters(exclude_categories=["Cs", "Cc", "Cf"]), min_size=1).filter(str.strip))
@example("café" * 7)  # charset_normalizer alone takes these two for Windows-1252.
@example('<meta charset="windows-1252">é')
def test_utf_8_is_never_taken_for_anything_else(tmp_path, text):
    (tmp_path / "f").write_bytes(text.encode())
    assert nlg.read_lines(
        tmp_path / "f",
    ) == [text]
