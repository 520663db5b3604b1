"""Every exercise that the course's material defines, by name."""

import pkgutil
from importlib import import_module

import material
from nlgmetrics_lite.course import checker

for module in pkgutil.walk_packages(material.__path__, "material."):
    import_module(module.name)

EXERCISES = dict(checker.EXERCISES)  # As it is while the tests are collected, before any adds one.
