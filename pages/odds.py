from functools import partial

from logitcore.storage import keys
from pages.widgets import odds_views, show
from pages.widgets.router import ensure_routed

ensure_routed()

study = show.heading("Odds")

show.lesson(
    study,
    keys.ODDS_VIEW,
    {
        "odds": ("Odds", partial(odds_views.odds, study)),
        "distribution": ("Logistic distribution", odds_views.distribution),
        "latent": ("Latent variable", partial(odds_views.latent, study)),
    },
)
