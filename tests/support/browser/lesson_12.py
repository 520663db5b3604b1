from scipy.stats import spearmanr

from nlgmetrics_lite.course.datasets import basse


def choose_length(live, lesson):
    live.get_by_label("scorer").select_option(label="length")
    figures = basse.basse_figures("es", "Coherence")
    return f"ρ = {spearmanr(figures['length'], figures['people'])[0]:.2f}"


WIDGETS = [choose_length]
