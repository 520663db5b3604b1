"""The kit's tools for lessons that use a model."""

from ..models.hub import free_models as free_models
from ..models.hub import load_model as load_model
from ..models.hub import quietly as quietly
from ..models.parser import parse as parse
from ..scoring.faithfulness import entailment as entailment
from ..scoring.judge.prompt import RUBRICS as RUBRICS
