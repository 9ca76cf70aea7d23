"""The demo's local mailbox: the real mail, and replies to it through the real inbox."""

import html
import re
from base64 import b64encode
from functools import partial
from itertools import islice
from urllib.parse import parse_qs, urlencode, urlsplit

from flask import Blueprint, Response, abort, request

from app.mail import local
from app.site import service
from app.web.demo import only_in_the_demo
from app.web.forms import uploads, whole_number
from app.web.rendering import refusals_shown, render, see
from domain.kernel import Invalid, Refusal

PAGES = Blueprint("mailbox", __name__, url_prefix="/mailbox")
PAGES.before_request(only_in_the_demo)
LISTED = 60
SECONDS_TO_WAIT = 20
MAIL_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'; "
    "sandbox allow-same-origin allow-top-navigation-by-user-activation"
)
"""Mail needs its inline styles, so it is shown in a frame that can run nothing."""


def _mail(key: str) -> local.Kept:
    return local.message(service(), key) or abort(404)


@PAGES.get("")
def listing() -> Response:
    mails = list(islice(local.messages(service(), request.args.get("to")), LISTED))
    return render("mailbox.html", mails=mails, elsewhere=service().settings.smtp_url is not None)


@PAGES.get("/<key>")
def read(key: str, **outcome: object) -> Response:
    return render("mail.html", mail=_mail(key), **outcome)


@PAGES.get("/<key>/body")
def body(key: str) -> Response:
    def to_reply_box(link: re.Match[str]) -> str:
        words = parse_qs(urlsplit(html.unescape(link[1])).query).get("body", [""])[0]
        return f'href="/mailbox/{key}?{urlencode({"reply": words})}#reply"'

    mail = _mail(key)
    shown = re.sub('href="(mailto:[^"]*)"', to_reply_box, mail.html).replace("<head>", '<head><base target="_top">', 1)
    for name, (media_type, content) in mail.pictures.items():
        shown = shown.replace(f'"cid:{name}"', f'"data:{media_type};base64,{b64encode(content).decode()}"')
    return Response(shown, headers={"Content-Security-Policy": MAIL_POLICY}, mimetype="text/html")


@PAGES.post("/<key>")
def reply(key: str) -> Response:
    mail, newest = _mail(key), next(iter(local.files(service())))
    text, pictures = request.form.get("reply", ""), list(uploads().values())
    with refusals_shown(partial(read, key)):
        if not (text.strip() or pictures):
            raise Invalid("empty_reply")
        if local.reply(service(), mail, text, pictures) != "stored":
            raise Refusal("mail_takes_no_reply")
    return see(f"/mailbox/{key}/answer?after={newest}")


@PAGES.get("/<key>/answer")
def answer(key: str) -> Response:
    """Waits for the next mail to the same address."""
    after, waited = request.args.get("after", key), whole_number(request.args.get("waited")) or 0
    newest = next(local.messages(service(), _mail(key).to))
    if newest.key > after:
        return see(f"/mailbox/{newest.key}", "answered")
    if waited >= SECONDS_TO_WAIT:
        return see("/mailbox", "replied")
    response = render("mail_sent.html")
    response.headers["Refresh"] = f"1; url={request.path}?{urlencode({'after': after, 'waited': waited + 1})}"
    return response
