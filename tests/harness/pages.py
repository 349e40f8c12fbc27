"""A page's markup without the formatter's line breaks."""

import re


def markup(page):
    return re.sub(r"\s*(<[^>]*>)\s*", lambda tag: tag[1].replace(" >", ">"), " ".join(page.text.split()))
