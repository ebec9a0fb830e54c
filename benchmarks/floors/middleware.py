from django.http import HttpRequest, HttpResponse

from campaigns.middleware import Handler

WORDS = 2**14  # just over half of a 256 KB block, which leaves the rest for the frames above


def room_for_frames(get_response: Handler) -> Handler:
    """Takes luck out of a ratio, on both its sides, by starting from one very large frame.

    CPython keeps frames in 16 KB blocks, and maps and unmaps one each time a call crosses the end
    of the last. A template's loop that happens to lie there can double the time of a view.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        return get_response(request)

    middleware.__code__ = middleware.__code__.replace(co_stacksize=WORDS)
    return middleware
