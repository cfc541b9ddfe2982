"""The games: rules, settings, presets, what each treatment reveals, and equilibria."""
