"""What an exported page holds, read without a browser."""

import base64
import bz2
import json
import re
import zlib


def element(page, name):
    """The text of one of its scripts. The page is a file, or its bytes."""
    html = page if isinstance(page, bytes) else page.read_bytes()
    return re.search(f'id="ropewright-{name}">(.*?)</script>', html.decode())[1]


def inflated(page, name):
    unpack = bz2.decompress if name == "script" else zlib.decompress
    return unpack(base64.a85decode(element(page, name).replace("~", "<"))).decode()


def page_text(page):
    """Return all that a page holds as text, with its deflated parts inflated."""
    return "".join([page.read_text("utf-8"), *(inflated(page, name) for name in ("style", "script", "data"))])


def page_data(page):
    return json.loads(inflated(page, "data"))


def page_images(page):
    return [base64.b64decode(address.partition(",")[2]) for address in element(page, "images").split("|") if address]


def floor_of(page):
    """The colour of the first level's floor."""
    stage, *_ = page_data(page)["levels"][0]["drawing"]
    return stage["Stage"][0]["Colours"][0]
