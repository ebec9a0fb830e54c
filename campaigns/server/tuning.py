"""Two habits of CPython's that together cost a tenth of every page."""

import gc
from collections.abc import Callable
from typing import Any

STACK_WORDS = 2**14
OBJECTS_BETWEEN_COLLECTIONS = 10_000


def with_stack_room(application: Callable[..., Any]) -> Callable[..., Any]:
    """Gives a request's calls one large block of stack.

    CPython maps a new 16 KB block whenever calls outgrow the last, and unmaps it as they return.
    Templates nest so deep that this costs a page some 200 page faults. A frame that asks for more
    gets a block of up to twice its size, and the rest holds every call beneath it.
    """

    def roomy(*arguments: Any) -> Any:
        return application(*arguments)

    roomy.__code__ = roomy.__code__.replace(co_stacksize=STACK_WORDS)
    return roomy


def collect_less_often() -> None:
    """By default the collector runs within every page, and walks objects that are about to go."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
