import os

from hypothesis import HealthCheck, settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"

_SHARED = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("seeded", derandomize=True, max_examples=80, **_SHARED)
settings.register_profile("thorough", derandomize=False, max_examples=3000, **_SHARED)
settings.load_profile("seeded")
