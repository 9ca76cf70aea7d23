"""Sending by SMTP."""

import smtplib
import ssl
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from urllib.parse import unquote, urlsplit

from app.mail import local
from app.mail.dispatch import Undelivered
from app.mail.robots import judge
from app.services.service import Service

PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}
TIMEOUT = 20


@cache
def verifying() -> ssl.SSLContext:
    """Neither smtplib nor imaplib checks a certificate unless it is given this."""
    return ssl.create_default_context()


@contextmanager
def session(service: Service) -> Iterator[smtplib.SMTP]:
    """Connected, encrypted if the URL says so, and signed in."""
    url = urlsplit(service.settings.smtp_url or "")
    host, port = url.hostname or "", url.port or PORTS[url.scheme]
    # Left to itself, smtplib looks this machine's name up, which can take seconds.
    name = service.settings.mail_address.partition("@")[2]
    if url.scheme == "smtps":
        server: smtplib.SMTP = smtplib.SMTP_SSL(host, port, name, timeout=TIMEOUT, context=verifying())
    else:
        server = smtplib.SMTP(host, port, name, timeout=TIMEOUT)
    try:
        if url.scheme == "smtp+starttls":
            server.starttls(context=verifying())
        server.ehlo_or_helo_if_needed()
        if url.username:
            server.login(unquote(url.username), unquote(url.password or ""))
        yield server
        with suppress(OSError):
            server.quit()
    finally:
        server.close()


@contextmanager
def courier(service: Service) -> Iterator[Callable[[str, bytes], None]]:
    if not service.settings.smtp_url:
        with local.courier(service) as post:
            yield post
        return
    try:
        with session(service) as server:

            def send(address: str, raw: bytes) -> None:
                server.sendmail(service.settings.mail_address, [address], raw)

            yield send
    except smtplib.SMTPRecipientsRefused as refused:
        ((code, words),) = refused.recipients.values()
        raise Undelivered(judge(code, said(code, words)), said(code, words)) from None
    except smtplib.SMTPResponseException as refused:
        words_said = said(refused.smtp_code, refused.smtp_error)
        verdict = judge(refused.smtp_code, words_said)
        if verdict != "quota" and not (isinstance(refused, smtplib.SMTPDataError) and refused.smtp_code >= 500):
            verdict = "server"
        elif verdict == "bounce" and "5.1." not in words_said:
            # After DATA it may be the content that is refused.
            verdict = "recipient"
        raise Undelivered(verdict, words_said) from None
    except (OSError, UnicodeError) as fault:
        raise Undelivered("server", cause(fault)) from None


def said(code: int, words: bytes | str) -> str:
    return f"{code} {words.decode(errors='replace') if isinstance(words, bytes) else words}"


def cause(fault: Exception) -> str:
    if isinstance(fault, UnicodeError):
        return "the name or password holds a character that is not ASCII"
    if isinstance(fault, smtplib.SMTPResponseException):
        return said(fault.smtp_code, fault.smtp_error)
    return ascii(getattr(fault, "strerror", None) or str(fault) or type(fault).__name__)[1:-1][:300]
