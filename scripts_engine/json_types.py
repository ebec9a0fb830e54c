"""The type of the values that a save holds."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

# Sequence and Mapping are covariant, so a `list[str]` is a `Json` without a copy or a cast.
Json: TypeAlias = "bool | int | float | str | Sequence[Json] | Mapping[str, Json] | None"
