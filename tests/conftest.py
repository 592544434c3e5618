import os
import shutil
import signal
import tempfile

from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure(config):
    """Give the run a cache of its own, which its workers and child processes share."""
    if not hasattr(config, "workerinput"):
        folder = tempfile.mkdtemp(prefix="exact-odds-tests-")
        os.environ["EXACT_ODDS_CACHE"] = folder
        config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))
    # A shell starts a background job with Ctrl-C ignored, which would fail every test of it.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.environ["MPLBACKEND"] = "Agg"
    os.environ["COLUMNS"] = "120"
