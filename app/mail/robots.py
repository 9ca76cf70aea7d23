"""Tells mail that no person wrote, and what a bounce or an SMTP refusal means."""

import re
from email.message import Message
from typing import Literal

from app.mail.mime import header, subject_of
from domain.kernel.typed import fold

Verdict = Literal["bounce", "quota", "recipient", "server"]
"""The address is dead; we have sent too much; this one mail failed for now; or no mail can go."""

DAEMON = re.compile(r"\b(mailer-daemon|mail-daemon|postmaster|no-?reply|do-?not-?reply)(@|>|$)", re.IGNORECASE)
FLAGS = ("X-Autoreply", "X-Autorespond", "X-Autoresponder", "X-Auto-Reply", "X-Failed-Recipients", "X-Vacation")
AWAY = re.compile(
    r"(auto(matic)?[ -]?(reply|response|svar)|auto ?:|out of (the )?office|reponse automatique|absente? du bureau"
    r"|automatische antwort|abwesenheitsnotiz|respuesta automatica|risposta automatica|automatisch antwoord"
    r"|resposta automatica|automaticka odpoved)"
)
STATUS = re.compile(r"(?<![\d.])([45])\.(\d{1,3})\.(\d{1,3})(?!\.?\d)")
FULL = re.compile(r"mailbox.{0,20}(full|quota)|over ?quota|storage", re.IGNORECASE)
QUOTA = re.compile(r"quota|(sending|daily|rate|submission|message).{0,12}limit|too many (mess|mail)|throttl", re.I)
OURS = re.compile(r"relay|authenticat|sender|not verified|starttls", re.IGNORECASE)
POLICY = re.compile(r"spam|block|policy|reputation|blacklist", re.IGNORECASE)


def is_automatic(head: Message, envelope_sender: str | None) -> bool:
    suppressed = header(head, "X-Auto-Response-Suppress").lower()
    return (
        is_report(head, envelope_sender)
        or header(head, "Auto-Submitted").lower().partition(";")[0].strip() not in ("", "no")
        or (header(head, "Precedence") or header(head, "X-Precedence")).lower()
        in ("bulk", "junk", "list", "auto_reply")
        or any(word in suppressed for word in ("all", "autoreply", "oof"))
        or header(head, "X-Apple-Action").upper() == "VACATION"
        or any(flag in head for flag in FLAGS)
        or bool(AWAY.match(fold(subject_of(head))))
    )


def is_report(head: Message, envelope_sender: str | None) -> bool:
    """Whether it may be a bounce."""
    return (
        envelope_sender in ("", "<>")
        or header(head, "Return-Path").replace(" ", "").startswith("<>")
        or head.get_content_type() == "multipart/report"
        or "X-Failed-Recipients" in head
        or bool(DAEMON.search(header(head, "From")[:1000]))
    )


def hard_bounce(report: str) -> str | None:
    """The reason, if this report says that the address is dead."""
    if re.search(r"(?im)^action:\s*(delayed|delivered|relayed|expanded)", report):
        return None
    status = re.search(r"(?im)^status:[ \t]*([45]\.\d+\.\d+)", report)
    said = re.search(r"(?im)^diagnostic-code:(?:[ \t]*smtp;)?(.*(?:\n[ \t].*)*)", report)
    said = said or re.search(r"(?<![\w.=/+-])(55[0-4][ -].*|#5\.\d\.\d.*)", report)
    reason = " ".join(f"{status[1] if status else ''} {said[1] if said else ''}".split())[:300]
    return reason if reason and judge(550, reason) == "bounce" else None


def judge(code: int, words: str) -> Verdict:
    """What a server means by refusing a recipient."""
    words = re.sub(r"\S{1,100}@\S+", "", words)
    statuses = [found.groups() for found in STATUS.finditer(words)]
    if FULL.search(words) or any(status[1:] == ("2", "2") for status in statuses):
        return "recipient"
    if QUOTA.search(words) or ("5", "4", "5") in statuses:
        return "quota"
    if code in (421, 530, 535) or (OURS.search(words) and ("5", "1", "1") not in statuses):
        return "server"
    passing = any(kind == "4" or subject in ("3", "6", "7") for kind, subject, _ in statuses)
    return "recipient" if code < 500 or code == 552 or passing or POLICY.search(words) else "bounce"
