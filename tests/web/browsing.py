"""Real browsers on a running service."""

from tests.web.visiting import link_for

PHONE, DESK = 390, 1280
PATIENCE = 45_000


class Browsers:
    def __init__(self, chromium, club, address):
        from playwright.sync_api import expect

        self.chromium, self.club, self.address = chromium, club, address
        self.contexts, self.errors = [], []
        expect.set_options(timeout=PATIENCE)

    def open(self, member=None, path="/", width=DESK, **options):
        size = {"width": width, "height": 844 if width == PHONE else 900}
        context = self.chromium.new_context(base_url=self.address, viewport=size, has_touch=width == PHONE, **options)
        context.set_default_timeout(PATIENCE)
        self.contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note)
        page.goto(link_for(self.club, member, path) if member else path)
        if member:
            page.locator("main button").click()
            page.wait_for_url(self.address + path)
        return page

    def _note(self, message):
        refused_move = "status of 4" in message.text
        if message.type == "error" and not refused_move:
            self.errors.append(message.text)

    def close(self):
        for context in self.contexts:
            context.close()


def faults(page):
    """What axe-core finds serious or critical, and any sideways scrolling."""
    from axe_playwright_python.sync_playwright import Axe

    found = Axe().run(page, options={"resultTypes": ["violations"], "iframes": False}).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    listed = [f"{page.url}: {each['id']}: {node['html'][:160]}" for each in serious for node in each["nodes"]]
    too_wide = page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")
    return listed + [f"{page.url}: scrolls sideways"] * too_wide
