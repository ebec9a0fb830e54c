"""Every change to what is stored. A view or a command calls these, and writes nothing itself."""

__all__ = [
    "accounts",
    "allowance",
    "aloud",
    "batches",
    "boards",
    "drafts",
    "fields",
    "gm_phones",
    "guests",
    "journal",
    "marks",
    "notes",
    "packing",
    "packs",
    "photos",
    "play",
    "repairs",
    "shelf",
    "todo",
]
