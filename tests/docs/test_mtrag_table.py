"""agreement.md's figures on mtRAG come from the stored scores, and those from the data set."""

import build_mtrag_table as build
import pandas as pd
import pytest

TABLE = pd.read_csv(build.TABLE)


@pytest.fixture(scope="module")
def responses():
    try:
        return build.sample()
    except FileNotFoundError as error:
        pytest.skip(f"{error} `python scripts/build_mtrag_table.py` downloads it.")


def test_the_page_has_the_figures_of_the_table():
    page = build.TABLE.with_name("agreement.md").read_text(encoding="utf-8")
    assert build.report(TABLE) in page


def test_the_sample_its_ratings_and_the_rivals_are_the_data_sets(responses):
    expected = pd.DataFrame(map(build.without_model, responses))
    pd.testing.assert_frame_equal(TABLE.drop(columns="faithfulness"), expected)


@pytest.mark.exhaustive
@pytest.mark.needs("entailment")
def test_the_default_model_still_gives_the_stored_scores(responses):
    stored = TABLE["faithfulness"][::50].tolist()
    assert build.model_scores(responses[::50]) == pytest.approx(stored, abs=1e-3)
