"""The kit's tools for text."""

from ..text.coco import coco_tokens as coco_tokens
from ..text.graph_rules import GRAPH_RULES as GRAPH_RULES
from ..text.sentences import sentences as sentences
from ..text.stems import stemmer as stemmer
from ..text.tokenizers import treebank_words as treebank_words
from ..text.tokenizers import words as words
from ..text.tokenizers import words_and_marks as words_and_marks
from ..text.wordnet import synsets as synsets
