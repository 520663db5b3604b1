"""Metrics for generated text, written to be read.

>>> import nlgmetrics_lite as nlg
>>> nlg.bleu("the cat sat on a mat", "the cat sat on the mat")
<BLEU 0.5373, 1 item>

The public names are listed in `__init__.pyi`. Each is imported when it is first used.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
