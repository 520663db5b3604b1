"""What ships with the package is what its script builds from the source."""

import json
import lzma

import build_resources
import pytest
import record_official

RECORDS = json.loads(record_official.RECORDS.read_text(encoding="utf-8"))
PROGRAMS = {"meteor-1.5.jar": "java", "ROUGE-1.5.5.pl": "perl"}


@pytest.mark.skipif(not build_resources.WORDNET.exists(), reason="wordnet-base is not installed.")
def test_the_wordnet_index():
    shipped = lzma.decompress((build_resources.RESOURCES / "wordnet.xz").read_bytes())
    assert shipped.decode("utf-8") == build_resources.wordnet_index(build_resources.WORDNET)
    merged = (build_resources.RESOURCES / "jar.synsets").read_bytes()
    assert merged == build_resources.jar_only_synsets(build_resources.WORDNET)


def test_meteors_word_lists():
    for name, content in build_resources.meteor_lists().items():
        assert (build_resources.RESOURCES / name).read_bytes() == content


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "record",
    [
        pytest.param(
            record,
            marks=pytest.mark.needs(*[v for k, v in PROGRAMS.items() if k in record["command"]]),
        )
        for record in RECORDS
    ],
    ids=[record["command"] for record in RECORDS],
)
def test_the_official_programs_still_give_the_recorded_scores(record):
    assert record_official.run(record) == pytest.approx(record["score"], abs=1e-12)
