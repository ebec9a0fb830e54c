"""Translates a pack by a PO file beside it, which holds its words and none of its rules."""

from scripts_engine.translation.catalogue import Catalogue, updated_po
from scripts_engine.translation.messages import Message, messages_in
from scripts_engine.translation.translating import translated

__all__ = ["Catalogue", "Message", "messages_in", "translated", "updated_po"]
