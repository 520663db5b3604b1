"""WMT24's documents and ratings. The expected figures come from a separate count of its files."""

import shutil
from collections import Counter
from statistics import mean

import pytest

from nlgmetrics_lite.course import load_wmt24, require
from nlgmetrics_lite.course.datasets.downloads import fetch, files_of
from nlgmetrics_lite.errors import Unavailable

with_ratings = pytest.mark.needs("wmt24", "wmt24-ratings")


@pytest.fixture(scope="module")
def rated():
    return load_wmt24("en-zh", rated=True)


@with_ratings
@pytest.mark.parametrize(("system", "expected"), [("GPT-4", 90.3), ("ONLINE-B", 88.7)])
def test_the_mean_of_the_domains_means(rated, system, expected):
    pairs = list(zip(rated.domains, rated.ratings[system], strict=True))
    means = [mean(r for d, r in pairs if d == domain) for domain in set(rated.domains)]
    assert mean(means) == pytest.approx(expected, abs=0.05)


@with_ratings
def test_every_rated_segment_has_a_rating_for_every_system(rated):
    assert len(rated.systems) == 12 and list(rated.systems) == list(rated.ratings)
    assert Counter(rated.domains) == {"literary": 80, "news": 138, "social": 305, "speech": 111}
    for ratings in [*rated.ratings.values(), rated.reference_ratings]:
        assert len(ratings) == 634 and all(0 <= rating <= 100 for rating in ratings)


@with_ratings
def test_the_rated_segments_are_those_of_the_whole_test_set(rated):
    def rows(data):
        columns = data.sources, data.references["A"], data.systems["GPT-4"], data.documents
        return dict(zip(data.lines, zip(*columns, strict=True), strict=True))

    assert rows(rated).items() < rows(load_wmt24("en-zh")).items()


@with_ratings
def test_the_segments_come_from_170_documents():
    documents = load_wmt24().documents
    assert (len(documents), len(set(documents))) == (997, 170)
    assert "canary" not in documents


@pytest.mark.needs("wmt24")
def test_a_copy_without_the_ratings_is_enough_for_the_texts(tmp_path, monkeypatch):
    assert len(files_of("wmt24")) == 34  # The source, three references, and 26 + 4 systems.
    for name in files_of("wmt24"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(fetch(name), tmp_path / name)
    monkeypatch.setenv("NLGMETRICS_DATA", str(tmp_path))
    require("wmt24")
    assert list(load_wmt24("en-zh").systems) == ["Aya23", "CycleL", "GPT-4", "ONLINE-B"]
    with pytest.raises(Unavailable, match="wmt24-ratings data is incomplete"):
        load_wmt24("en-zh", rated=True)


def test_german_has_no_ratings():
    with pytest.raises(ValueError, match="'en-zh' only"):
        load_wmt24("en-de", rated=True)
