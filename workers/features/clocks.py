"""Fair clocks, reminders, queued orders and absent players."""

from app.clocks.feature import Clocks

FEATURES = (Clocks(),)
