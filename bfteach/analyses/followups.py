"""Questions that follow an ANOVA: which pairs differ, and is the predicted order right?"""

from bfteach.analyses.ordered import Ordered as Ordered
from bfteach.analyses.ordered import ordered as ordered
from bfteach.analyses.posthoc import PostHoc as PostHoc
from bfteach.analyses.posthoc import posthoc as posthoc
