"""When a bedtime falls, and how long it holds. All times are seconds since the epoch."""

from datetime import datetime, time, timedelta

MORNING = time(6)
LONGEST_NIGHT = timedelta(hours=10)


def morning_after(bedtime: float) -> float:
    """A bedtime that a parent has fixed holds until then."""
    start = datetime.fromtimestamp(bedtime)
    morning = datetime.combine(start.date(), MORNING)
    morning += timedelta(days=morning <= start)
    return min(morning, start + LONGEST_NIGHT).timestamp()


def daily(time_of_day: str, now: float) -> float:
    """The last time that the clock showed it, while that night lasts, and otherwise the next."""
    today = datetime.combine(datetime.fromtimestamp(now).date(), time.fromisoformat(time_of_day))
    bedtimes = ((today + timedelta(days=days)).timestamp() for days in (-1, 0, 1))
    return next(it for it in bedtimes if now < morning_after(it))
