"""Time at every table: outages, vacations, reminders, queued orders and absent players."""
