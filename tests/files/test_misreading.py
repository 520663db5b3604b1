"""Files that would get a wrong score if they were taken as they stand, and ordinary ones like them."""

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from saved_files import lines, pairs, reader, workbook

import nlgmetrics_lite as nlg

SAID = ["the tide turns at for", "bring ropes along", "she mends old nets"]
MEANT = ["the tide turns at four", "bring two ropes along", "she mends old nets"]
PAIRS = [(said, [meant]) for said, meant in zip(SAID, MEANT, strict=True)]
OUT, REF = "\n".join(SAID), "\n".join(MEANT)


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return reader(tmp_path)


def written(form, texts, step=1):
    return "\n".join([form.format(i, text) for i, text in enumerate(texts, start=1)][::step])


@pytest.mark.parametrize(
    "form",
    [
        "spk1-000{} {}",
        "utt{}\t{}",
        "1089-134686-{} {}",
        "sw02001-A_0{} {}",
        "BAC009S0764W012{}  {}",
        "000{} {}",
        "LJ001-000{} {}",
        "talk{}.wav {}",
        "s0{} {}",
        "c0ffee1{} {}",
        "talk7-{}2 {}",
        "4k0c030{} {}",
        "{1} (spk1-000{0})",
        "{1} (4k0c030{0}_a)",
    ],
)
def test_lines_with_ids_are_paired_by_them(read, form):
    assert pairs(read({"hyp": written(form, SAID), "text": written(form, MEANT, -1)})) == PAIRS
    assert pairs(read({"hyp": written(form, SAID), "text": REF})) == PAIRS


def test_an_id_with_no_words_is_an_empty_text(read):
    found = read({"h.trn": "a b (x1)\n(x2)\n\n", "r.trn": "(x2)\na c (x1)"})
    assert pairs(found) == [("a b", ["a c"]), ("", [""])]
    found = read({"h.txt": "utt1\nutt2 7", "r.txt": "utt2 it is.\nutt1 so it is."})
    assert pairs(found) == [("", ["so it is."]), ("7", ["it is."])]


@pytest.mark.parametrize(
    "form",
    [
        "{}. {}",
        "{}) {}",
        "[{}] {}",
        "{}: {}.",
        "{} {}",
        "u{} {}",
        "{}37 {}",
        "utt{}|{}",
        "0:0{} {}",
        "LH040{} {}",
        "sha{}_hash {}",
        "Output {}: {}",
        "**Example {}:** {}",
        "{1} (a{0})",
    ],
)
def test_what_may_be_ids_is_refused_until_the_user_says_which(read, form):
    files = {"c.txt": written(form, SAID), "r.txt": written(form, MEANT, -1)}
    with pytest.raises(ValueError, match='an id, a number or a time.*"item": "id".*as_is=True'):
        read(files)
    found = read(files, columns={"item": "id"})
    assert [(c.rstrip("."), [r.rstrip(".")]) for c, [r] in pairs(found)] == PAIRS
    with pytest.warns(nlg.ScoreWarning):
        assert list(read(files, as_is=True)["candidate"]) == files["c.txt"].split("\n")


@pytest.mark.parametrize(
    ("form", "named"),
    [
        ("[00:00:0{0}.000 --> 00:00:09.000]   {1}", "time stamps"),
        ("[{0}.00s -> 9.00s] {1}", "time stamps"),
        ("[00:0{}] {}", "time stamps"),
        ("<|{0}.00|> {1}<|9.00|>", "time stamps"),
        ("Ann (00:0{}): {}", "time stamps"),
        ("00:00:0{},500 {}", "time stamps"),
        ("{}.00\t9.00\t{}", "time stamps"),
        ("utt{} 0.00 2.50 {}", "time stamps"),
        ("rec1 1 spk1 {}.00 9.00 <o,f0,male> {}", "STM"),
        ("rec1 A {}.10 0.35 word", "CTM"),
        ("{0}\n00:00:0{0},000 --> 00:00:09,000\n{1}\n", "SRT"),
        ("\x1b[32m{1}\x1b[0m", "colour codes"),
        ("[2024-01-05 10:00:0{}] {}", "time stamps"),
        ("{}.0 - 9.5: {}", "time stamps"),
        ("{1} [00:0{0}]", "time stamp"),
        ("Line {}: {}", "a number"),
        ("Example {}: {}", "a number"),
        ("Speaker 1: {1}", "a number"),
        ("{}、{}", "a number"),
        ("SPEAKER_00: {1}", "an id"),
        ("# a title\nutt{} {}", "segment"),
    ],
)
def test_time_stamps_and_the_like_are_refused_by_name(read, form, named):
    with pytest.raises(ValueError, match=named):
        read({"c.txt": written(form, SAID), "r.txt": REF})


@pytest.mark.parametrize(
    "texts",
    [
        ["B12 is a vitamin", "H2O is water", "A4 paper is white"],
        ["A320 flights were late.", "B747 crews went home.", "A380 seats are wide."],
        ["SKU-1001 is out of stock.", "SKU-2040 ships today.", "SKU-3177 was recalled."],
        ["Q1 sales rose.", "Q2 sales fell.", "Q3 sales were flat."],
        ["1990 was a dry year", "1991 was wet", "1992 was mild"],
        ["100 km away", "250 g of flour", "500 people"],
        ["3 apples", "12 eggs", "250 g of flour"],
        ["1st place went to Ann", "2nd place to Bo", "3rd to Cy"],
        ["2024-01-05 was a Friday", "2024-02-11 was a Sunday", "2023-12-25 was a Monday"],
        ["10:30 is too late.", "9:15 suits me.", "12:00 is lunch."],
        ["3.5 million voted", "2.1 per cent more", "0.7 metres deep"],
        ["COVID-19 cases rose", "COVID-19 tests are free", "5G masts were built"],
        ["See Smith (2019)", "As in Jones (2021)", "Unlike Lee (2020)"],
        ["Vitamin (B12)", "Water (H2O)", "Paper (A4)"],
        ["1", "2", "3"],
        ["10:30", "00:01:15", "[1.5, 2.0]"],
        ["x_1 = 2", "y_2 = a + b", "z_3 += c"],
        ['{"city": "Linz"}!', "[Laughter] well", "(1) means one"],
        ["Gold", "Target", "mean"],
        ["ISO-9001 certified"],
        ["1950s cars were big", "1960s cars were fast", "2000s cars were safe"],
        ['"Stop."', '"Why?"', '"Because I say so."'],
    ],
    ids=lambda texts: texts[0],
)
@pytest.mark.parametrize("as_table", [False, True])
def test_ordinary_text_is_left_alone(read, texts, as_table):
    files = dict.fromkeys(["c.txt", "r.txt"], "\n".join(texts))
    if as_table:
        files = {"t.csv": pd.DataFrame({"hyp": texts, "ref": texts}).to_csv(index=False)}
    assert pairs(read(files)) == [(text, [text]) for text in texts]


@pytest.mark.parametrize("ids", ["spk_aa spk_ab spk_b", "in/a.wav in/b.wav in/c.wav"])
def test_an_id_needs_no_digit(read, ids):
    said, meant = (list(map("{} {}".format, ids.split(), texts)) for texts in (SAID, MEANT))
    assert pairs(read({"c": "\n".join(said), "r": "\n".join(meant[::-1])})) == PAIRS


@pytest.mark.parametrize(
    ("ids", "step"),
    [("alice bob carl", -1), ("al_a bob_b cy_c", 1), ("dQw4w9WgXcQ -NQXACnIVRw F3jGYe8lX_0", 1)],
)
def test_any_first_word_is_an_id_if_the_user_says_so(read, ids, step):
    said, meant = (list(map("{} {}".format, ids.split(), texts)) for texts in (SAID, MEANT))
    files = {"c": "\n".join(said), "r": "\n".join(meant[::step])}
    with pytest.raises(ValueError, match='"item": "id".*as_is=True'):
        read(files)
    assert pairs(read(files, columns={"item": "id"})) == PAIRS


def test_a_wrong_code_is_an_error_of_the_system_s(read):
    said = ["BA0117 is late", "LH0401 is here", "AF0022 boards now"]
    found = read({"c": "\n".join(said), "r": "\n".join(said).replace("0401", "0400")})
    assert nlg.wer(list(found["candidate"]), list(found["references"])).score == 1 / 9
    with pytest.raises(ValueError, match="no item 'clip2'.*as_is=True"):
        read({"c": "clip1 a\nclip2 b", "r": "clip1 a\nclip3 b"})


@pytest.mark.parametrize(
    "form",
    [
        "{} apples",
        "6{}6 km",
        "{} Baker Street",
        "19{} saw heavy floods.",
        "XR1{} is a cordless drill.",
        "The Big Film (19{})",
    ],
)
def test_many_numbers_are_not_ids(read, form):
    texts = [form.format(number) for number in range(11, 99, 3)]
    in_a_table = {"t.jsonl": lines({"hyp": text, "ref": text} for text in texts)}
    for files in (in_a_table, dict.fromkeys("cr", "\n".join(texts))):
        assert pairs(read(files)) == [(text, [text]) for text in texts]


@pytest.mark.parametrize(
    "form", ['{{"name": "send", "arguments": {{"text": "{}"}}}}', "{{'name': '{}'}}", "['{}', 'b']"]
)
def test_a_structure_is_the_answer_if_both_sides_have_it(read, form):
    said, meant = ([form.format(text) for text in texts] for texts in (SAID, MEANT))
    rows = [{"hyp": hyp, "ref": ref} for hyp, ref in zip(said, meant, strict=True)]
    assert pairs(read({"t.jsonl": lines(rows)})) == [(row["hyp"], [row["ref"]]) for row in rows]
    with pytest.raises(ValueError, match="Keep only the text in each. To score"):
        read({"t.jsonl": lines({"hyp": hyp, "ref": "a"} for hyp in said)})


@pytest.mark.parametrize("texts", [["['a', 'b']"] * 2, ["['a', 'b']", "3", "4", "5", "6"]])
def test_lists_in_a_csv_can_be_scored_as_texts(read, texts):
    files = {"t.csv": pd.DataFrame({"hyp": texts, "ref": texts}).to_csv(index=False)}
    with pytest.raises(ValueError, match="list.*as_is=True"):
        read(files)
    with pytest.warns(nlg.ScoreWarning):
        assert pairs(read(files, as_is=True)) == [(text, [text]) for text in texts]


@pytest.mark.parametrize("mark", [" || ", "<SEP>", " [OR] ", " OR ", "\n", "; "])
def test_several_answers_in_one_text_are_refused(read, mark):
    with pytest.raises(ValueError, match="several answers"):
        read({"c.json": ["Paris.", "7", "8"], "r.json": [f"Paris{mark}City of Paris", "7", "9"]})


def test_a_few_bars_are_not_several_answers(read):
    said = ["ls -l", "P(A given B)", "Acme cuts jobs", "a", "b", "c"]
    meant = ["ls -l | wc -l", "P(A|B)", "Acme cuts jobs | Reuters", "a", "b", "c"]
    assert len(read({"c.json": said, "r.json": meant})) == 6


def test_a_refusal_or_a_label_may_fill_many_rows_together(read):
    shrugs = [("I don't know." if i < 12 else f"answer {i}", f"answer {i}") for i in range(30)]
    intents = [(f"card_payment_{i // 10}", f"card_payment_{i % 4}") for i in range(30)]
    for rows in (shrugs, intents):
        assert len(read({"t.jsonl": lines({"hyp": hyp, "ref": ref} for hyp, ref in rows)})) == 30


def chat(answer, who="role", what="content", assistant="assistant"):
    turns = [("system", "Listen."), ("user", "Hello"), (assistant, "Hi there"), ("user", "Go on")]
    return [{who: role, what: text} for role, text in [*turns, (assistant, answer)]]


@pytest.mark.parametrize(
    ("entry", "heading"),
    [
        (lambda text: {"messages": chat(text)}, None),
        (lambda text: {"messages": chat(text)}, "messages"),
        (lambda text: {"messages": chat(text)}, "messages.content"),
        (lambda text: {"messages": chat([{"type": "text", "text": text}])}, None),
        (lambda text: {"conversations": chat(text, "from", "value", "gpt")}, None),
        (lambda text: {"prompt": chat(text)[:2], "reference": chat(text)[-1:]}, None),
        (lambda text: {"messages": chat(text, "type", assistant="ai")}, "messages.content"),
        (lambda text: {"turns": chat(text, "speaker", "text", "agent")}, "turns.text"),
        (lambda text: {"log": chat([{"text": text}], "role", "parts", "model")}, "log.parts.text"),
        (lambda text: {"refs": [{"type": "human", "text": text}, {"type": "human"}]}, None),
        (chat, None),
    ],
)
def test_of_a_chat_the_last_answer_is_read(read, entry, heading):
    files = {"c.txt": OUT, "r.jsonl": lines(map(entry, MEANT))}
    assert pairs(read(files, columns={"reference": heading})) == PAIRS


def test_a_prompt_is_never_a_reference(read):
    with pytest.raises(ValueError, match="last turn is not the assistant's"):
        read({"c.txt": "a", "r.jsonl": {"messages": chat("b")[:-1]}})


@pytest.mark.parametrize(
    "files",
    [
        {"c.txt": "a\n\nc\n\n\n", "r.txt": "x\n\n\n"},
        {"t.csv": "hyp,ref\na,x\n,\nc,\n\n"},
        {"t.csv": "id,hyp,ref\n1,a,x\n,,\n2,,\n3,c, \n,,\n"},
        {"t.json": {"preds": ["a", "", "c"], "refs": [["x", ""], [], ""]}},
        {
            "t.jsonl": lines(
                {"hyp": c, "refs": r} for c, r in [("a", [{"text": "x"}]), ("", []), ("c", [])]
            )
        },
    ],
)
def test_an_item_with_no_reference_stays(read, files):
    found = read(files)
    assert pairs(found) == [("a", ["x"]), ("", [""]), ("c", [""])]
    assert nlg.compare(found, "exact-match").summary(intervals=False)["score"][0] == 1 / 3


def test_blank_lines_at_the_end_are_no_items_by_either_path(read):
    found = read({"c.txt": "a\n\nb\n\n", "r.txt": "a\n\nc\n\n"})
    assert list(found["candidate"]) == nlg.read_lines("c.txt") == ["a", "", "b"]
    assert "1 empty line(s) at the end" in found.attrs["read"][1]
    assert pairs(read({"t.csv": "hyp,ref\na,b\n,\n,\n"})) == [("a", ["b"])]


def test_a_last_line_that_any_file_fills_is_an_item_for_all(read, tmp_path):
    found = read({"c.txt": "a\n\n", "r.txt": "a\nb\n"})
    assert pairs(found) == [("a", ["a"]), ("", ["b"])]
    assert "the last candidate is empty" in found.attrs["read"][1]
    assert len(nlg.read_outputs("c.txt", "r.txt", references="c.txt")) == 4
    with pytest.raises(ValueError, match="2 segment"):
        read({"c.json": ["a", ""], "r.txt": "a"})


@pytest.mark.parametrize(
    "footer",
    ["Average,,,2", ",Mean rating,,2", "Total:,-,-,4", "Source: our survey,,,", "count,,,2"],
)
def test_a_footer_is_no_item(read, footer):
    found = read({"t.csv": f"id,hyp,ref,rating\n1,total,,1\n2,mean,mean,3\n{footer}\n"})
    assert pairs(found) == [("total", [""]), ("mean", ["mean"])]
    assert len(read({"t.csv": "system,item,hyp,ref\na,1,b,c\na,2,,\nTotal,3,,\n"})) == 2


@pytest.mark.parametrize("heading", ["seg_id", "sent_id"])
def test_two_columns_may_name_an_item(read, heading):
    table = pd.DataFrame({"doc_id": list("aab"), heading: [1, 2, 1], "hyp": SAID, "ref": MEANT})
    files = {"c.csv": table.drop(columns="ref").to_csv(index=False)}
    files["r.csv"] = table.drop(columns="hyp")[::-1].to_csv(index=False)
    assert pairs(read(files)) == PAIRS
    found = read({"t.csv": table.to_csv(index=False)}, columns={"item": ["doc_id", heading]})
    assert (pairs(found), list(found["item"])) == (PAIRS, ["a / 1", "a / 2", "b / 1"])


@pytest.mark.parametrize(
    ("heading", "ids"), [("id", [0, 1, 2]), ("qid", ["q9", "q10", "q31"]), ("", [0, 1, 2])]
)
def test_ids_out_of_order_are_not_paired_with_a_file_that_has_none(read, heading, ids):
    table = pd.DataFrame({heading: ids, "hyp": SAID})
    with pytest.raises(ValueError, match="not in the order of"):
        read({"c.csv": table.iloc[[2, 0, 1]].to_csv(index=False), "r.json": MEANT})
    in_step = table.assign(**{heading: ids[::-1]})
    assert pairs(read({"c.csv": in_step.to_csv(index=False), "r.txt": REF})) == PAIRS


def test_references_with_no_candidate_are_left_out_only_on_request(read):
    files = {"c.txt": written("utt{} {}", SAID[:2]), "r.txt": written("utt{} {}", MEANT)}
    with pytest.raises(ValueError, match="only 2 of the 3.*subset=True"):
        read(files)
    assert pairs(read(files, subset=True)) == PAIRS[:2]


def test_a_row_for_each_filter(read):
    rows = [
        {"doc_id": i, "target": "AB"[i], "pred": [answer], "filter": name}
        for name, answers in {"strict": "??", "flexible": "AA"}.items()
        for i, answer in enumerate(answers)
    ]
    with pytest.raises(ValueError, match='"system": "filter"'):
        read({"t.jsonl": lines(rows)})
    found = read({"t.jsonl": lines(rows)}, columns={"system": "filter"})
    assert list(nlg.compare(found, "exact-match").summary(intervals=False)["score"]) == [0, 0.5]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"t.csv": "hyp,gold\nLinz,Graz | City of Graz\n7,7\n"}, "several answers"),
        ({"c.txt": "USA", "r.txt": "United States; USA"}, "several answers"),
        ({"t.csv": "question,hyp,gold\nWho?,Al,Al\nWho?,Al,Alan\nWhy?,x,y"}, '"item": "question"'),
        ({"c.txt": written("{1}\n{1}", SAID), "r.txt": written("{1}\nor {1}", MEANT)}, "repeat"),
        ({"c.json": SAID[:2], "r.json": [MEANT[:2], SAID[:2]]}, "a whole set"),
        ({"c.txt": "prediction\na", "r.txt": "x\nb"}, "a heading"),
        ({"t.csv": "hyp,ref,\na,b,c\n"}, "beyond the last heading"),
        (
            {"t.xlsx": workbook(**dict.fromkeys("ab", [["hyp", "ref"], ["a", "b"]]))},
            "only the sheet",
        ),
        ({"h.ctm": "a 1 0 1 the", "r.txt": "the"}, "CTM"),
    ],
)
def test_a_likely_misreading_is_refused_unless_the_user_insists(read, files, message):
    with pytest.raises(ValueError, match=f"{message}.*as_is=True"):
        read(files)
    with pytest.warns(nlg.ScoreWarning, match=message):
        read(files, as_is=True)


@pytest.mark.parametrize(
    "text",
    [
        "hyp,ref\na | b,a | c\n",
        "hyp,ref\nHe came,He came; she left\nx;y,z\n",
        "hyp,ref\nI do not know at all,a\nI do not know at all,b\nI do not know at all,c\n",
        "topic,hyp,ref\nart,yes,yes\nart,yes,no\nlaw,no,yes\nlaw,no,no\n",
        "hyp,ref 1,ref 2\nred cat,a red cat,red cats\nblue sky,blue skies,the blue sky\n",
        'hyp,ref\n"{""city"": ""Linz""}","{""city"": ""Graz""}"\n',
    ],
)
def test_an_ordinary_table_like_those_is_read(read, text):
    assert len(read({"t.csv": text})) == text.count("\n") - 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hyp,target\na,pt-BR", "language codes"),
        ("hyp,gold,reference\na,7,so 7", "Name one, or all"),
    ],
)
def test_a_doubtful_column_of_references_must_be_named(read, text, message):
    with pytest.raises(ValueError, match=message):
        read({"t.csv": text})


@pytest.mark.parametrize(
    ("cell", "wanted"), [('"Go"', '"Go"'), ('"Go, now"', "Go, now"), ('"a ""b"""', 'a "b"')]
)
def test_a_tsv_loses_only_the_quotes_that_a_spreadsheet_would_add(read, cell, wanted):
    assert pairs(read({"t.tsv": f"hyp\tref\n{cell}\tb\n"})) == [(wanted, ["b"])]


def test_a_workbook_s_numbers_are_texts_as_shown_and_ratings_in_full(read):
    cells = {"50%": (0.5, "0%"), "3.50": (3.5, "0.00"), "007": (7, "000"), "12.5%": (0.125, "0.0%")}
    cells["-$1,200.00"] = (-1200, '"$"#,##0.00')
    rows = [["hyp", "ref", "rating"], *([text, cell, (1.25, "0")] for text, cell in cells.items())]
    found = read({"t.xlsx": workbook(s=rows)})
    assert (pairs(found), set(found["rating"])) == ([(text, [text]) for text in cells], {1.25})
    with pytest.raises(ValueError, match="row 2: ref is '0.5'.*special format"):
        read({"t.xlsx": workbook(s=[["hyp", "ref"], ["1/2", (0.5, "# ?/?")]])})


def test_ratings_may_be_yes_and_no_but_not_among_other_numbers(read):
    text = "hyp,ref,rating\na,b,Yes\nc,d, no\ne,f,\ng,h,TRUE\n"
    assert read({"t.csv": text})["rating"].fillna(9).tolist() == [1, 0, 9, 1]
    with pytest.raises(ValueError, match="'Yes', which is not a number"):
        read({"t.csv": text + "i,j,4"})


def test_a_source_may_be_a_list_of_passages(read):
    passages = [["One.", "Two;=2"], ["Three."], []]
    found = read({"t.jsonl": lines({"hyp": "a", "source": each} for each in passages)})
    assert list(found["source"]) == passages
    nlg.save_table(found, "t.csv")
    assert list(nlg.read_outputs("t.csv")["source"]) == passages
    named = read({"t.jsonl": {"hyp": "a", "contexts": passages[0]}}, columns={"source": "contexts"})
    assert list(named["source"]) == passages[:1]


@settings(
    suppress_health_check=[HealthCheck.function_scoped_fixture], derandomize=True, max_examples=40
)
@given(st.text("a'-=;\n\t \"", max_size=6))
def test_a_saved_csv_gives_back_its_texts(tmp_path, text):
    table = pd.DataFrame({"item": ["-1"], "candidate": [text], "references": [[f"{text}x"]]})
    nlg.save_table(table, tmp_path / "t.csv", overwrite=True)
    found = nlg.read_outputs(tmp_path / "t.csv")
    assert (pairs(found), found["item"][0]) == (pairs(table), "-1")


def test_an_apostrophe_in_another_program_s_csv_stays(read):
    assert pairs(read({"t.csv": "hyp,ref\n'-ing' ends it,b\n"})) == [("'-ing' ends it", ["b"])]
