"""What the lessons and their instructors use: `ask`, `Practice`, assignments and the export."""

import lazy_loader

# The public names stand in __init__.pyi, so that a command need not load the widgets.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
