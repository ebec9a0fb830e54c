from functools import lru_cache

from django.urls import reverse


@lru_cache(maxsize=8192)
def address_of(view: str, *parts: str | int) -> str:
    """`reverse`, remembered: a page has many links, and it takes long over each."""
    return reverse(view, args=parts)
