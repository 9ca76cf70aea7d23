"""Mail with its sockets, and pictures."""

from collections.abc import Sequence

from app.clocks.outages import trouble_ended
from app.mail.feature import Mail
from app.pictures.album import Pictures
from app.services.feature import Chore, Finding, Listener
from app.services.service import Service
from workers.mail import checks, imap, smtp

BEATS_A_POLL = 3


def _forget_imap(service: Service) -> None:
    """A mailbox that failed and was then switched off must not keep the clocks stopped."""
    with service.writing() as work:
        trouble_ended(work, imap.FETCHING)


class Post(Mail):
    def chores(self, service: Service) -> Sequence[Chore]:
        polling = Chore("imap", "mail", BEATS_A_POLL * service.settings.sweep_seconds, imap.poll)
        off = Chore("imap off", "game", 3600, _forget_imap)
        return [*super().chores(service), polling if service.settings.imap_url else off]

    def listen(self, service: Service) -> Listener:
        from workers.mail.listener import listen

        return listen(service)

    def examine(self, service: Service) -> Sequence[Finding]:
        return list(checks.examine(service))


FEATURES = (Post(smtp.courier), Pictures())
