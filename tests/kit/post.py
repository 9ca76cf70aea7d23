"""Reading a club's mail and answering it, as its players would."""

import smtplib

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from app.mail import inbox, local
from tests.kit.servers import free_port, wait_for


class SmtpServer:
    """A real SMTP server on loopback that keeps what it is sent. Give its `url` as TURNPOST_SMTP_URL."""

    def __init__(self, login=None, **options):
        if login:
            options["auth_required"] = options.get("auth_require_tls", True)
            options["authenticator"] = lambda *given: AuthResult(success=tuple(given[-1]) == login, handled=False)
        self.port, self.options, self.mails, self.raw = free_port(), options, [], []
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.refusals = {}
        """For an address, the answer to give its RCPT instead of taking it."""
        self.after_data = None
        """The answer to give every message instead of taking it."""
        self.controller = None
        self.start()

    def start(self):
        self.controller = Controller(
            self, "127.0.0.1", self.port, ready_timeout=30, server_hostname="test", **self.options
        )
        self.controller.start()

    def close(self):
        if self.controller:
            self.controller.stop()
        self.controller = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address not in self.refusals:
            envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        if self.after_data:
            return self.after_data
        self.mails.append(local.parse(envelope.original_content))
        self.raw.append(envelope.original_content)
        return "250 OK"


class Post:
    """`Post(club)` reads the local mailbox; `Post(club, smtp)` reads what an `SmtpServer` was sent.

    A mail is an `app.mail.local.Kept`, with `text`, `html`, `subject`, `reply_to`, `pictures` and `message`.
    `who` is a member or an address.
    """

    def __init__(self, club, smtp=None):
        self.club, self.smtp, self._parsed, self._read = club, smtp, {}, {}

    def all(self):
        """Oldest first."""
        if self.smtp:
            return list(self.smtp.mails)
        for key, file in reversed(local.files(self.club.service).items()):
            if key not in self._parsed:
                self._parsed[key] = local.parse(file.read_bytes(), key)
        return list(self._parsed.values())

    def to(self, who):
        return [mail for mail in self.all() if mail.to == getattr(who, "email", who)]

    def last(self, who):
        return self.to(who)[-1]

    def unread(self, who):
        """What has come for them since this was last asked."""
        mails, address = self.to(who), getattr(who, "email", who)
        start, self._read[address] = self._read.get(address, 0), len(mails)
        return mails[start:]

    def wait(self, who, seconds=30):
        """Inside `club.running()`: the newest of their unread mail, once there is any."""
        return wait_for(lambda: self.unread(who), seconds, f"mail to {getattr(who, 'email', who)}")[-1]

    def answer(self, mail, text, pictures=(), **headers):
        """A reply that quotes the mail. `From="…"` replaces a header, and None removes one."""
        message = local.answer_to(self.club.service, mail, text, pictures)
        for name, value in headers.items():
            del message[name.replace("_", "-")]
            if value is not None:
                message[name.replace("_", "-")] = value
        return message

    def reply(self, mail, text, pictures=(), **headers):
        """Put a reply in the inbox. `club.settle()` then plays it."""
        return inbox.receive(self.club.service, self.answer(mail, text, pictures, **headers).as_bytes())

    def reply_by_smtp(self, mail, text, pictures=(), **headers):
        """The same through the listener, inside `club.running()`."""
        self.deliver(self.answer(mail, text, pictures, **headers).as_bytes(), mail.reply_to, mail.to)

    def deliver(self, raw, recipient, sender):
        lines = raw.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n")
        with smtplib.SMTP("127.0.0.1", self.club.service.settings.inbound_port, "test", timeout=30) as listener:
            listener.sendmail(sender, [recipient], lines)

    def play(self, who, text, pictures=()):
        """Answer their last mail, do the background work, and give the receipt."""
        self.reply(self.last(who), text, pictures)
        self.club.settle()
        return self.last(who)
