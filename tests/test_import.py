import subprocess
import sys

import bfteach as bf


def test_analyses_load_no_drawing_or_widget_library():
    script = """
import sys, bfteach as bf
study = bf.load_dataset("mindfulness")
result = bf.anova(study, "stress", "app_version")
results = [
    result, result.apa(), result.steps(), result.posterior(), bf.ttest_from_stats(2, 20),
    bf.power_anova(f=0.25, k=3, n=30),
]
list(map(repr, results))
print(*sorted({"matplotlib", "ipywidgets", "scipy.stats"} & set(sys.modules)))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout.strip(), done.stderr) == ("", "")


def test_every_public_name_completes_and_loads():
    assert {"anova", "NapkinMath", "DataError"} <= set(dir(bf))
    for name in bf.__all__:
        assert getattr(bf, name)


def test_drawing_changes_no_global_state():
    import matplotlib

    before = dict(dict.items(matplotlib.rcParams))
    bf.PriorSensitivity()._repr_mimebundle_()
    assert dict(dict.items(matplotlib.rcParams)) == before
