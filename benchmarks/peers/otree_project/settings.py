"""A plain oTree project, with the minority game written in oTree's two usual ways."""

SESSION_CONFIGS = [
    {"name": app, "app_sequence": [app], "num_demo_participants": 3}
    for app in ("live_game", "wait_game")
]
SESSION_CONFIG_DEFAULTS = {"real_world_currency_per_point": 1, "participation_fee": 0}
LANGUAGE_CODE = "en"
REAL_WORLD_CURRENCY_CODE = "USD"
USE_POINTS = True
SECRET_KEY = "only for a benchmark on loopback"
