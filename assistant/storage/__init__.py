"""Settings, the family's boards, races and downloaded models, in one folder."""
