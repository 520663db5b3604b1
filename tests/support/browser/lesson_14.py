from sacrebleu import sentence_bleu


def upload_a_file(live, lesson):
    with live.page.expect_file_chooser() as chooser:
        live.locator("button").click()
    chooser.value.set_files({"name": "mine.txt", "mimeType": "text/plain", "buffer": b"a cat"})
    return 'Saved as "my_files/mine.txt"'


def find_the_best(live, lesson):
    live.get_by_label("order").select_option(label="best first")
    rows = lesson("outputs[outputs.system == 'literal'].to_dict('records')")
    best = max(sentence_bleu(row["candidate"], row["references"]).score for row in rows)
    return f"BLEU{best / 100:.3f}"


WIDGETS = [upload_a_file, find_the_best]
