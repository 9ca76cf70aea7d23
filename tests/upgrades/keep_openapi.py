"""Keeps today's OpenAPI document, so that additions are guarded too: `python -m tests.upgrades.keep_openapi`."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from app.settings import read_settings
from app.site import create_site
from tests.upgrades.openapi_breaks import breaks
from workers.assembly import assemble

KEPT = Path(__file__).with_name("openapi.json")


def kept():
    return json.loads(KEPT.read_text("utf-8"))


def served():
    with TemporaryDirectory() as folder:
        site = create_site(assemble(read_settings({"TURNPOST_DATA": folder})))
        with site.test_client() as client:
            document = client.get("/api/v1/openapi.json")
        site.extensions["turnpost"].database.close()
    assert document.status_code == 200, document.text
    return json.loads(document.data)


@click.command()
@click.option("--force", is_flag=True, help="Keep it even though it breaks clients of the kept one.")
def keep(force):
    document = served()
    if not force and (found := breaks(kept(), document)):
        raise click.ClickException("\n".join(["This would break clients:", *found]))
    KEPT.write_text(json.dumps(document, indent=1, sort_keys=True, ensure_ascii=False) + "\n", "utf-8")
    click.echo(f"Kept {KEPT}.")


if __name__ == "__main__":
    keep()
