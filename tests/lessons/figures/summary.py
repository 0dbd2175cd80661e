import bfteach as bf

GIVEN = "0.2 0.5 1 3 10 30 100"


def results():
    result = bf.anova(bf.load_dataset("mindfulness"), "stress", "app_version")
    low, high = result.eta_squared_ci
    labels = [bf.interpret(bf10=size).strength for size in (1.01, 3, 10, 30, 100)]
    return [
        f"| {labels[0]} (inconclusive) | {labels[1]} | {labels[2]} | {labels[3]} | {labels[4]}",
        f"The data were {result.bf01:.2f}",
        f"under different means: {result.label}, BF01 = {result.bf01:.2f}",
        f"inconclusive, BF01 = {result.with_prior(r=0.2).bf01:.2f}",
        f"F({result.df[0]}, {result.df[1]}) = {result.F:.2f}, p = {result.pvalue:.3f}",
        f"η² = {result.eta_squared:.2f}, 95% CI [{low:.2f}, {high:.2f}]",
    ]
