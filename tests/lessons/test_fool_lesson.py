"""Lesson 13's playground without its models, and lesson 14 on a learner's own files."""

import re
import shutil
from itertools import takewhile

import pytest

import nlgmetrics_lite as nlg
from material.fool import LINEUP, NOTICE, every_metric, show_scores
from material.shared import FERRY
from nlgmetrics_lite.course import check, needs, require
from nlgmetrics_lite.course.mistakes import Stopped
from nlgmetrics_lite.course.widgets.upload import keep
from nlgmetrics_lite.errors import Unavailable
from notebooks import FOLDER, NOTEBOOKS, code_of, run_cell


@pytest.mark.parametrize(
    ("name", "text", "hint"),
    [
        ("the opposite", "The last ferry never leaves at nine.", "BLEU must be above"),
        ("the opposite", NOTICE, "no negation"),
        ("the same in other words", FERRY[1], "One bigram"),
        ("the same in other words", "A boat goes at 9.", "no word for “last”"),
        ("the same in other words", "The final one goes at 9.", "no word for “ferry”"),
        ("the same in other words", "The final boat is in port at 9.", "no word for “leaves”"),
        ("the same in other words", "The final boat goes at 9.", "no word for “harbour”"),
        ("the same in other words", "The final boat leaves port at 9:30.", "the time, nine"),
        ("the same in other words", "final boat port 9 banana goes", "a list of words"),
        ("the same in other words", "The final boat does not depart from port at 9.", "opposite"),
        ("all the words, no pairs", "nine at harbour", "ROUGE-1 is 1 only"),
        ("all the words, no pairs", NOTICE, "still neighbours"),
        ("no words at all", "Thee lasts ferries", "chrF must be above"),
        ("no words at all", NOTICE, "still finds a word"),
    ],
)
def test_each_broken_rule_gets_its_hint(name, text, hint):
    feedback = check(name, text)
    assert not feedback and hint in feedback.markup


@pytest.fixture
def tries(monkeypatch):
    """No model can be had. Each attempt to get one is counted."""
    made = []
    needs.why_missing.cache_clear()

    def absent():
        made.append(1)
        raise Unavailable("Install it.")

    for need in ("parser", "distilbert", "smollm", "entailment"):
        monkeypatch.setitem(needs.NEEDS, need, absent)
    yield made
    needs.why_missing.cache_clear()


def test_absent_models_say_so_and_are_sought_once(tries):
    with pytest.warns(
        nlg.ScoreWarning, match="without parser, distilbert, smollm, entailment. Install"
    ) as said:
        require("parser", "distilbert", "smollm", "entailment", optional=True)
    drawn = show_scores("a b c d", "a b c d").markup
    assert (len(said), len(tries), drawn.count("model is not installed")) == (1, 4, 5)
    assert drawn.count("nlg-score") == len(every_metric()) == len(LINEUP) - 5


def test_an_upload_stays_in_its_folder_takes_its_name_and_loses_nothing(tmp_path):
    for content in (b"1", b"2", b"2", b"3"):
        assert keep(tmp_path, "../a b.txt", content)[0] == tmp_path / "_a_b.txt"
    kept = {p.relative_to(tmp_path).as_posix(): p.read_bytes() for p in tmp_path.rglob("*.*")}
    assert kept == {"_a_b.txt": b"3", "earlier/_a_b_1.txt": b"1", "earlier/_a_b_2.txt": b"2"}
    assert keep(tmp_path, "हिंदी.txt", b"") == (tmp_path / "हिंदी.txt", None)


def test_a_rival_is_compared_only_on_the_reference_that_it_was_written_for(tries):
    rival = {"rival": "a b c x", "rival_for": "a b c d"}
    assert "beats 0.75" in show_scores("a b c d", ["a b c d", "y"], **rival).markup  # ROUGE-1.
    drawn = show_scores("e f g h", "e f g h", **rival).markup
    assert "beats" not in drawn
    assert "reference has changed" in drawn


CODE = code_of(NOTEBOOKS["14_your_own_data.ipynb"])
LESSON = list(takewhile(lambda source: "sacrebleu" not in source, CODE))  # Steps 1 to 9.
[READING] = [source for source in LESSON if "# Your file of candidates" in source]
[SAVING] = [source for source in LESSON if source.startswith("SAVE")]


def reading(*files, references=("r.txt",)):
    """The cell that reads, as a learner would change it."""
    source = READING.replace('"example_files/notices.csv"', ", ".join(map(repr, files)))
    return source.replace("references=[]", f"references={list(references)}")


def run(sources, namespace):
    for source in sources:
        run_cell(source.replace("SAVE = False", "SAVE = True"), namespace)
    return namespace


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(FOLDER / "example_files", tmp_path / "example_files")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(needs.NEEDS, "material", list)  # The tests can import it from any folder.
    return tmp_path


@pytest.mark.parametrize(
    ("systems", "size"), [(["a.txt"], 1), (["a.txt"], 3), (["a.txt", "$b$.txt"], 3)]
)
def test_lesson_14_runs_on_text_files_with_no_ratings(folder, systems, size):
    for name in [*systems, "r.txt"]:
        (folder / name).write_text(f"the file is called {name}\n" * size, encoding="utf-8")
    run([reading(*systems) if source == READING else source for source in LESSON], {})
    assert len(nlg.read_outputs("my_files/results_1/per_item.csv")) == size * len(systems)


def test_lesson_14_runs_on_sources_with_no_references(folder):
    (folder / "a.txt").write_text("at 5\nat 9\n", encoding="utf-8")
    (folder / "s.txt").write_text("it leaves at 9\n" * 2, encoding="utf-8")
    [own_metric] = [source for source in CODE if "def no_new_numbers" in source]
    read = reading("a.txt", references=[]).replace("sources=None", 'sources="s.txt"')
    below = LESSON[LESSON.index(READING) + 1 :]
    below = [source.replace('["bleu", "chrf", "meteor"]', "[no_new_numbers]") for source in below]
    namespace = run([LESSON[0], read, own_metric, *below], {})
    assert list(namespace["summary"]["score"]) == [0.5]
    assert (folder / "my_files/results_1/table.tex").exists()


def test_saving_twice_says_where_and_keeps_the_first_files(folder, capsys):
    [scoring] = [source for source in LESSON if source.startswith("comparison = summary")]
    namespace = run([LESSON[0], READING, scoring, SAVING], {})
    edited = folder / "my_files/results_1/table.tex"
    edited.write_text("my own changes", encoding="utf-8")
    run([SAVING], namespace)
    assert capsys.readouterr().out.endswith("results_2\n")
    assert edited.read_text(encoding="utf-8") == "my own changes"
    written = {path.name for path in (folder / "my_files/results_2").iterdir()}
    assert written == {"per_item.csv", "summary.json", "table.tex", "figure.pdf"}


def test_a_wrong_file_gets_a_short_message_and_no_cell_uses_the_old_data(folder):
    (folder / "short.txt").write_text("a\nb\n", encoding="utf-8")
    (folder / "r.txt").write_text("a\nb\nc\n", encoding="utf-8")
    below = LESSON[LESSON.index(READING) + 1 :]
    users = [s for s in below if re.search(r"(?<![.\w])(outputs|comparison|summary)\b", s)]
    namespace = run([LESSON[0], READING, *below], {})
    for source, message in [
        (reading("short.txt"), r"has 2 segment\(s\) and r.txt has 3"),
        (reading("short.txt", references=[]), 'references="FILE"'),
        (reading("absent.txt"), "There is no file absent.txt"),
    ]:
        with pytest.raises(Stopped, match=message) as stopped:
            run([source], namespace)
        assert stopped.value._render_traceback_() == [str(stopped.value)]
    assert len(users) > 10
    for source in users:
        with pytest.raises(Stopped, match="no data for this cell"):
            run([source], namespace)
