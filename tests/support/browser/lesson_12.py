from scipy.stats import spearmanr

from material.basse_study import basse_figures


def choose_length(live, lesson):
    live.get_by_label("scorer").select_option(label="length")
    figures = basse_figures("es", "Coherence")
    return f"ρ = {spearmanr(figures['length'], figures['people'])[0]:.2f}"


WIDGETS = [choose_length]
