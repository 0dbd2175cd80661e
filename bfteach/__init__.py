"""Teach and learn Bayes factors in Jupyter.

>>> import bfteach as bf
>>> study = bf.load_dataset("mindfulness")
>>> round(bf.anova(study, dv="stress", between="app_version").bf01, 4)
5.7437
"""

import lazy_loader

from bfteach.version import __version__ as __version__

# The public names stand in __init__.pyi, and each is imported on first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
