import bfteach as bf

GIVEN = "4 5 10 45"


def results():
    four = bf.interpret(bf10=4)
    return [
        f"{four.strength.capitalize()} evidence for {four.favours}",
        f"What p = {bf.anova_from_stats(n=30, means=[17, 18, 16], sds=[6, 6.5, 7]).pvalue:.3f}",
    ]
